"""From a file's bytes to one row of cells for each card."""
