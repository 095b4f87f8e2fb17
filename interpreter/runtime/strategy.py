"""What a fixed strategy makes of each option of a question."""

from __future__ import annotations

from typing import Any

from interpreter.program import ir
from interpreter.program.model import Field
from interpreter.program.types import NUMBER, TEXT, Kind, Type
from interpreter.runtime.compiled.layout import LINEAGE
from interpreter.runtime.data import GAME, NOTHING, Thing, literal
from interpreter.runtime.game import Game
from interpreter.runtime.questions.asking import WrittenAsker
from interpreter.runtime.state.game_state import Asker, Closing, State
from interpreter.runtime.vm.fault_reports import Reading


def ratings(game: Game, strategy: Field) -> list[int]:
    """One for each option, with 0 for Pass and Done. It reads every secret, so give it a guess."""
    state = game.state
    assert state.question is not None
    asker, chooser, options, *_ = state.question
    rate = state.compiled.values[strategy].work_out

    def rating(option: Any) -> int:
        wording, item = asker.topic(option)
        wording = wording or _prompt(asker)
        given = [_argument(state, one.type, wording, item) for one in strategy.parameters]
        return int(rate(state, GAME, chooser, *given))

    with Reading(state):
        return [0 if isinstance(option, Closing) else rating(option) for option in options]


def _prompt(asker: Asker) -> str:
    prompt = asker.question.prompt if isinstance(asker, WrittenAsker) else None
    return prompt.template.source if isinstance(prompt, ir.Text) else ""


def _argument(state: State, wanted: Type, wording: str, item: Any) -> Any:
    if wanted is TEXT:
        return literal(wording)
    if wanted is NUMBER:
        return item if type(item) is int else 0
    assert isinstance(wanted, Kind)
    return item if type(item) is Thing and wanted in state.columns[LINEAGE][item] else NOTHING
