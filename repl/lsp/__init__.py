"""The language server: a shell over the checker. Only this package imports pygls."""
