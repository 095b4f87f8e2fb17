"""A game's cards for people: as a listing, a spreadsheet and print sheets."""
