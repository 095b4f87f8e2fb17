"""Answers to "why?" and "why not?" for one seat."""

from interpreter.explain.attempts import why_not
from interpreter.explain.past import why_line
from interpreter.explain.reasons import Reason
from interpreter.explain.topics import Topic, topics, why_topic

__all__ = ["Reason", "Topic", "topics", "why_line", "why_not", "why_topic"]
