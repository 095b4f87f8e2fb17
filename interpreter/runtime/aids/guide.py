"""The tips of a guided game, as a game's `show_guide` gives them for one question."""

from __future__ import annotations

from typing import NamedTuple
from zlib import crc32

from interpreter.runtime.game import Game
from interpreter.runtime.questions import options
from interpreter.runtime.secrets import masking
from interpreter.runtime.state import visibility
from interpreter.runtime.text import wording
from interpreter.runtime.text.wording import ENGLISH, Page, Phrase, Reader, Voice
from interpreter.runtime.vm import machine
from interpreter.runtime.vm.fault_reports import Reading


class Tip(NamedTuple):
    """`id` is the same in any language. One that `is_general` is for no question in particular."""

    id: int
    text: Phrase
    is_general: bool


def has_guide(game: Game) -> bool:
    verbs = game.rules.program.verbs.named("show_guide")
    return bool(verbs) and not game.rules.program.verbs.first("show_guide").parameters


def tips_for(game: Game, voice: Voice) -> list[Tip]:
    """All that fit the game's question. The verb runs on what its chooser knows."""
    true = game.state
    if true.question is None or not has_guide(game):
        return []
    with Reading(true):
        prompt = options.prompt(true, ENGLISH)
        state = masking.masked(true, visibility.mask_of(true, true.question.chooser))
    with Reading(state):
        state.tips, state.stack = [], [machine.event_of(state, "show_guide", true.question.chooser)]
        machine.run_unattended(state)
        read, page, found = Reader(state, voice, lambda subject: True), Page(), {}
        for words, question in state.tips:
            id_ = crc32(words.template.source.encode(errors="replace"))
            if id_ not in found and (wanted := wording.plain(state, question)) in prompt:
                found[id_] = Tip(id_, read(words, page=page), not wanted)
    return list(found.values())
