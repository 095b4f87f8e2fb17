"""A table served over SSH. See docs/hosting.md."""
