"""The ways in which the same steps are run."""

from enum import Enum


class Mode(Enum):
    RUN = "plays on as far as it can"
    SINGLE = "takes one step, with no short cuts, for a thorough tracer"
    PROBE = "looks ahead, and changes nothing but its frame"
    GLANCE = "looks ahead without making frames, and so is now and then unsure"
