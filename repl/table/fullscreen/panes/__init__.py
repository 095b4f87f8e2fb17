"""The parts of the screen beside the board."""
