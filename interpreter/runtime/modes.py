"""The ways in which the same steps are run."""

from enum import Enum


class Mode(Enum):
    RUN = "plays on as far as it can"
    SINGLE = "takes one step, with no short cuts, for a thorough tracer"
    PROBE = "looks ahead, and changes nothing but its frame"
    GLANCE = "looks ahead without making frames, and so is now and then unsure"


class Asking(Enum):
    """What a compiled program does at a question. Those that never pause also keep no log."""

    PAUSES = "tries every option, and waits for an answer"
    DRAWS = "has `state.picker` draw options until one is legal, and goes straight on"
    NOTES = "draws in the same way, but tries every option too, and tells the picker of them"
