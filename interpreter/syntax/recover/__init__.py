"""Explaining a syntax mistake, and reading on past it."""
