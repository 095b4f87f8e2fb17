"""The features of a seat's question and of each option, together with those of the position."""

from __future__ import annotations

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, TypeGuard

from interpreter.errors import PlayError
from interpreter.program.ir import THIS
from interpreter.program.model import Definition
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT, ZONE
from interpreter.runtime.data import FIRST_SEAT, GAME, Thing, thing
from interpreter.runtime.features.naming import LONGEST_WORD, Names, Naming, amount, interned
from interpreter.runtime.features.position import PositionReader, scenery
from interpreter.runtime.game import Game
from interpreter.runtime.questions import options
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import Closing, State
from interpreter.runtime.vm.fault_reports import Reading


class Features(NamedTuple):
    """Bags of names. An option's first names only the question and its branch.

    `unfamiliar` are the indexes of the options that concern an unfamiliar thing.
    """

    own: list[str]
    rivals: list[list[str]]
    options: list[list[str]]
    unfamiliar: list[int]


class _Question(NamedTuple):
    """`context` names the card that asks, and the things that its prompt shows."""

    prompt: str
    context: Names


class FeatureReader:
    """Reads for one seat, in a game and in any guesses at it, only what that seat may know."""

    def __init__(
        self,
        game: Game,
        seat: int,
        unfamiliar: Container[Definition] = (),
        unread: Container[str] = (),
    ) -> None:
        self._me, self._mask = thing(FIRST_SEAT + seat), 1 << seat
        self._naming = Naming(game.state, unfamiliar)
        self._position = PositionReader(game.state, seat, self._naming, unread)

    def read(self, game: Game, *, asked: bool = True) -> Features:
        """Unless the seat is `asked` the waiting question, there are no options."""
        state = game.state
        with Reading(state):
            bags, of_things = self._position.read(state)
            own = bags.pop(self._me)
            own += "always", f"players={len(bags) + 1}", "asked" if asked else "waiting"
            found = Features(own, list(bags.values()), [], [])
            if asked:
                self._read_question(state, found, bags, of_things)
        return found

    def _read_question(
        self,
        state: State,
        found: Features,
        bags: dict[Thing, list[str]],
        of_things: dict[int, list[str]],
    ) -> None:
        assert state.question is not None and state.question.chooser is self._me
        naming, models, topic = self._naming, state.columns[MODEL], state.question.asker.topic
        prompt, shown = self._prompt(state)
        context = [models[one] for one in (state.stack[-1][THIS], *shown) if self._sees(one, state)]
        question = _Question(prompt, tuple(map(naming.name.__getitem__, context)))
        is_unfamiliar = any(model in naming.unfamiliar for model in context)
        found.own.append(f"asks {prompt}")
        found.own.extend(f"asks of {name}" for name in question.context)
        for index, option in enumerate(state.question.options):
            wording, item = (option.value, None) if type(option) is Closing else topic(option)
            more: list[str] = []
            is_new = is_unfamiliar
            if self._sees(item, state):
                model = models[item]
                name, traits = naming.name[model], naming.traits[model]
                more = [*self._place(state, item), *of_things.get(item, ())]
                is_new |= model in naming.unfamiliar
            elif type(item) is Thing and state.columns[SEAT_BIT][item]:
                ahead = (item - self._me) % len(state.players)
                name, more = "them" if ahead else "me", bags.get(item, more)
                traits = ("last",) if ahead == len(bags) else ("next",) if ahead == 1 else ()
            elif type(item) is int:
                name, traits = str(item), amount("n", item)
            else:
                name, traits = options.item_key(state, item, self._me)[:LONGEST_WORD], ()
            names, offered = _of_option(question, wording, name, traits)
            found.options.append([*names, *more])
            found.own.append(offered)
            if is_new:
                found.unfamiliar.append(index)
        if state.question.quiet:
            found.options[-1].append("keeps quiet")

    def _prompt(self, state: State) -> tuple[str, tuple[Any, ...]]:
        assert state.question is not None
        try:
            with Reading(state):
                text = state.question.asker.prompt(state, state.stack[-1].copy())
        except PlayError:  # it is for whoever shows the prompt to report
            return "", ()
        return text.template.source[:LONGEST_WORD], text.arguments

    def _sees(self, item: Any, state: State) -> TypeGuard[Thing]:
        """Whether it is a thing in sight, other than a player."""
        if type(item) is not Thing or item <= GAME or state.columns[SEAT_BIT][item]:
            return False
        return bool(visibility.viewers_of(state, item) & self._mask)

    def _place(self, state: State, item: Thing) -> Names:
        layout, zone = state.compiled.layout, state.columns[ZONE][item]
        if not zone:
            return ()
        place = f"from {self._position.whose(state, item)}{layout.fields[zone].name}"
        holder = state.columns[layout.holder][item]
        if not self._sees(holder, state):
            return (place,)
        return place, f"{place} of {self._naming.name[state.columns[MODEL][holder]]}"


def unchanging_fields(games: Iterable[tuple[Game, Game]]) -> frozenset[str]:
    """From some games' starts and ends: the fields of cards that only set-up changes."""
    laid, played = set[str](), set[str]()
    for start, end in games:
        by_set_up, by_play = scenery(start.state, end.state)
        laid, played = laid | by_set_up, played | by_play
    return frozenset(laid - played)


@lru_cache(maxsize=1 << 14)
def _of_option(question: _Question, wording: str, name: str, traits: Names) -> tuple[Names, str]:
    """Its own features, and the one that says that it is on offer."""
    prompt, wording = question.prompt, wording[:LONGEST_WORD]
    branch = wording or prompt
    names = [f"{prompt} | {wording}", f"does {branch}"]
    if name:
        names += f"{branch} | {name}", f"picks {name}"
        names += [f"{branch} | {trait}" for trait in traits]
    names += [f"{about} > {wording} | {name}" for about in question.context]
    return interned(names), f"may {branch} | {name}"
