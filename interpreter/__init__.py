"""Cardwright's public API: load a game's rules, play it, and open saves. See docs/api.md."""

from interpreter.errors import CardwrightError, PlayError, RulesError, SaveError, UsageError
from interpreter.runtime.game import Game, Rules, load
from interpreter.runtime.questions.decision import Decision
from interpreter.runtime.questions.options import Option
from interpreter.runtime.resuming import resume
from interpreter.runtime.saves.cursor import Salvage
from interpreter.runtime.text.wording import Voice
from interpreter.runtime.view import View
from interpreter.syntax.diagnostic import Diagnostic

__all__ = [
    "CardwrightError",
    "Decision",
    "Diagnostic",
    "Game",
    "Option",
    "PlayError",
    "Rules",
    "RulesError",
    "Salvage",
    "SaveError",
    "UsageError",
    "View",
    "Voice",
    "load",
    "resume",
]
