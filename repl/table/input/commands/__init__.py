"""The prompt's commands. Each module here is found and loaded by `registry`."""
