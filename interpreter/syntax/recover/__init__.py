"""Error recovery: explaining a syntax mistake, and parsing on past it."""
