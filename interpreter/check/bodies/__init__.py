"""Checking and typing statements, phrases and expressions."""
