"""Playing a checked program. See docs/architecture.md."""
