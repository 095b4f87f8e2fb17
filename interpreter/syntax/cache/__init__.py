"""What the parser keeps on disk between runs. Losing any of it costs only time."""
