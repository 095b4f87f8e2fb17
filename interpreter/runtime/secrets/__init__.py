"""What each seat can see and know, and guesses at the rest."""
