"""Writing and reading saves. docs/saves.md describes the format."""
