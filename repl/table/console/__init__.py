"""A screen and keyboard, local or remote, that knows nothing of games."""
