"""A table of people and bots, with no terminal and no sockets. See docs/api.md.

`table` is the class that front ends call. It keeps a `feed` for each reader, which hands out an
`update`. The other modules each hold one of its policies.
"""

from interpreter.referee.autosave import Autosave
from interpreter.referee.bot_turn import BotTurn
from interpreter.referee.ending import Ending
from interpreter.referee.notebook import Rival
from interpreter.referee.seating import Seating
from interpreter.referee.table import StaleAnswerError, Table
from interpreter.referee.undo import UndoPoint
from interpreter.referee.update import Question, Update

__all__ = [
    "Autosave",
    "BotTurn",
    "Ending",
    "Question",
    "Rival",
    "Seating",
    "StaleAnswerError",
    "Table",
    "UndoPoint",
    "Update",
]
