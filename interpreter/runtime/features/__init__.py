"""What a seat knows of a position and a question, as named features for a bot that learns."""
