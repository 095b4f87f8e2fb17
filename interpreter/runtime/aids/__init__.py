"""What helps a person to play, each worked out from one seat's knowledge alone."""
