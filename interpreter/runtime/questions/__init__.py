"""Choices and offers, and which of their options are legal."""
