"""Checking what a file declares: kinds, fields, verbs, things, abilities and tests."""
