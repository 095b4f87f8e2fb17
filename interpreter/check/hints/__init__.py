"""Suggestions for an author, drawn from the words and cards of the game at hand."""
