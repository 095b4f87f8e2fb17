"""Spotting a compulsory choice with no option, or a failed `require`, in real play."""

from collections import Counter

from interpreter.runtime.state.game_state import Tracer


class DeadEnds(Tracer):
    def __init__(self):
        self.places = Counter()

    def refused(self, state, frame, span, reason):
        # An option that is being tried ahead runs in a frame that is not on the stack.
        if state.stack and frame is state.stack[-1]:
            self.places[f"{span.place}: {span.line_text.strip()}"] += 1
