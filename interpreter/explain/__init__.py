"""Answers to "why?" and "why not?" for one seat."""

from interpreter.explain.blocked_plays import why_not
from interpreter.explain.history import why_line
from interpreter.explain.reasons import Reason, abridged
from interpreter.explain.skips import Skip, skipped_steps
from interpreter.explain.topics import Topic, topics, why_topic

__all__ = [
    "Reason",
    "Skip",
    "Topic",
    "abridged",
    "skipped_steps",
    "topics",
    "why_line",
    "why_not",
    "why_topic",
]
