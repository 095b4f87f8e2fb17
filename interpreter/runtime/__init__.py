"""Playing a checked program. See docs/architecture.md."""

from interpreter.runtime.disclosure import (
    PassedOffer,
    has_revealed,
    has_told_nothing,
    latest_private_moments,
)
from interpreter.runtime.game import Game, Rules
from interpreter.runtime.inspection import Observer, Play
from interpreter.runtime.questions.decision import Decision
from interpreter.runtime.questions.options import Option
from interpreter.runtime.resuming import open_save
from interpreter.runtime.saves.format import MARK as SAVE_MARK
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.text.board import Panel
from interpreter.runtime.text.wording import Phrase, TextSpan, Voice
from interpreter.runtime.timeline import Moment, Setup
from interpreter.runtime.view import Line, View

__all__ = [
    "SAVE_MARK",
    "Chance",
    "Decision",
    "Game",
    "Line",
    "Moment",
    "Observer",
    "Option",
    "Panel",
    "PassedOffer",
    "Phrase",
    "Play",
    "Rules",
    "Setup",
    "TextSpan",
    "View",
    "Voice",
    "has_revealed",
    "has_told_nothing",
    "latest_private_moments",
    "open_save",
]
