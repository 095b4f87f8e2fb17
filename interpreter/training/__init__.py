"""Learning a game by self-play. See docs/training.md."""
