"""Playing a checked program. See docs/architecture.md."""

from interpreter.runtime.aids.guide import Tip, has_guide, tips_for
from interpreter.runtime.aids.hindsight import TurningPoint, identities, turning_points
from interpreter.runtime.aids.knowing import Clue, Role, known_of_players
from interpreter.runtime.data import Thing
from interpreter.runtime.disclosure import (
    PassedOffer,
    has_revealed,
    has_same_board,
    has_told_nothing,
    latest_private_moments,
    revealing_options,
)
from interpreter.runtime.features.naming import fingerprints
from interpreter.runtime.features.reader import FeatureReader, Features, unchanging_fields
from interpreter.runtime.game import Game, Rules
from interpreter.runtime.inspection import Observer, Play
from interpreter.runtime.questions.decision import Decision
from interpreter.runtime.questions.options import Option
from interpreter.runtime.resuming import RulesLoader, open_save
from interpreter.runtime.saves.format import MARK as SAVE_MARK
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.strategy import ratings
from interpreter.runtime.text.board.panels import Panel, as_panels
from interpreter.runtime.text.board.sections import (
    Cards,
    Counter,
    Note,
    Part,
    Piece,
    Section,
    Token,
)
from interpreter.runtime.text.wording import Phrase, TextSpan, Voice
from interpreter.runtime.timeline import Moment, Setup
from interpreter.runtime.view import Line, Mark, View

__all__ = [
    "SAVE_MARK",
    "Cards",
    "Chance",
    "Clue",
    "Counter",
    "Decision",
    "FeatureReader",
    "Features",
    "Game",
    "Line",
    "Mark",
    "Moment",
    "Note",
    "Observer",
    "Option",
    "Panel",
    "Part",
    "PassedOffer",
    "Phrase",
    "Piece",
    "Play",
    "Role",
    "Rules",
    "RulesLoader",
    "Section",
    "Setup",
    "TextSpan",
    "Thing",
    "Tip",
    "Token",
    "TurningPoint",
    "View",
    "Voice",
    "as_panels",
    "fingerprints",
    "has_guide",
    "has_revealed",
    "has_same_board",
    "has_told_nothing",
    "identities",
    "known_of_players",
    "latest_private_moments",
    "open_save",
    "ratings",
    "revealing_options",
    "tips_for",
    "turning_points",
    "unchanging_fields",
]
