"""Checking what a file declares: kinds, fields, verbs, things and tests."""
