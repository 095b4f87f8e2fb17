"""Generating Python for statements, as numbered steps."""
