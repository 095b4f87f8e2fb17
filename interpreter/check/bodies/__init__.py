"""Checking and typing abilities, statements, phrases and expressions.

These nest, so each module reaches the constructs inside its own through `Scope.entry_points`.
`statements.py` and `inference.py` are at the top, with a case for each sort of node.
"""
