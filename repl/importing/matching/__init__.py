"""Turning a card's text into rules: propose from the game's words and cards, then verify."""
