"""The stages of an event, and the places in its frame and code that track them."""

from typing import Final

from interpreter.program.ir import FIRST_LOCAL

STAGES: Final = ("until", "before", "forbid", "instead", "after", "must", "during", "essential")
UNTIL, BEFORE, FORBID, INSTEAD, AFTER, MUST, DURING, ESSENTIAL = range(len(STAGES))

# Positions that every verb's code starts with.
OPEN, RUN_BEFORE, RUN_INSTEAD, REPLACED, CLOSE, RUN_AFTER, ABORT, BODY = range(8)

# Positions that every ability's code starts with. A named one is ACCEPTED once it will be used.
START, ACCEPTED, END, FAILED = range(4)

# In place of a position: the stack has changed, or a question is waiting.
ELSEWHERE: Final = -1

# The last slots of an event's frame.
QUEUE: Final = -1  # hooks waiting for their turn in this stage
DEPARTED: Final = -2  # `after` hooks of things that have left play, already matched
STAMP: Final = -3  # its place in the history
IN_BATCH: Final = -4
REASONS: Final = -5  # of a `win`: the goal that each winner met
EVENT_SLOTS: Final = 5

# In a batch's frame, the event now running, how many were costs that were not met, and then
# every event as a tuple.
BATCH_AT: Final = FIRST_LOCAL
BATCH_UNMET: Final = FIRST_LOCAL + 1
BATCH_FIRST: Final = FIRST_LOCAL + 2
