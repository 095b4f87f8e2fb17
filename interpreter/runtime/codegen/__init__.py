"""Generating Python functions from checked rules, each when it is first needed."""
