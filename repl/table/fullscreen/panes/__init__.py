"""The parts of the screen that are drawn from a whole scene."""
