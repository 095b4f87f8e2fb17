"""`cardwright serve`: tables that are played in a browser."""
