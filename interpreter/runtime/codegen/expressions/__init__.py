"""Generating Python for expressions."""
