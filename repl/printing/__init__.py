"""A game's cards for people: as a listing, as JSON or CSV, and as print sheets."""
