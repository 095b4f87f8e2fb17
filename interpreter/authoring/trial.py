"""The short seeded games with which `check` ends, steered towards the cards being checked.

Only chance and answers are steered: who is cast, how a shuffle falls, and which option is taken.
So every position is one that a real table could reach, and every failure is real.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from time import process_time
from typing import Final, NamedTuple, TypeVar

from attrs import evolve

from interpreter import limits
from interpreter.errors import PlayError
from interpreter.program import ir
from interpreter.program.coverage import can_fire
from interpreter.program.model import Definition, Goal, Ignore
from interpreter.program.types import is_in_line
from interpreter.runtime import Chance, Decision, Game, Observer, Option, Rules, Setup, inspection
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span

T = TypeVar("T")

_FEWEST_GAMES: Final = 2
_MOST_FAILURES: Final = 3
_PATIENCE: Final = 250  # decisions with nothing new, after which a game is dealt again
_AFTERMATH: Final = 60  # decisions that are played once a game has shown all it was dealt for
_BOARD_EVERY: Final = 60
_LABELS_EVERY: Final = 7
_MOST_COPIES: Final = 2  # of one card, that a shuffle brings to the front
# Work is counted in decisions. These cost about as much as so many of them.
_GAME_COST: Final = 10
_BOARD_COST: Final = 5
_ROOM_FOR_ANY: Final = 800
_ROOM_FOR_A_CARD: Final = 30
_AFTER_LAST_PLAY: Final = 250


class Trial(NamedTuple):
    """`unplayed` are those of the cards being checked that no game got to play."""

    failures: list[Diagnostic]
    games: int
    unplayed: list[Definition]


def try_out(rules: Rules, is_own: Callable[[Span], bool]) -> Trial:
    """`is_own` tells the places that are being checked. `rules` should be without their tests."""
    return _Trials(rules, is_own).run()


class _StackedChance(Chance):
    """Its shuffles leave the wanted things at one end of the pile."""

    __slots__ = ("_at_top", "_wanted")

    def __init__(self, seed: int, wanted: Callable[[], Mapping[object, int]], at_top: bool) -> None:
        super().__init__(Chance.seeded(seed).position)
        self._wanted, self._at_top = wanted, at_top

    def by_lot(self, items: Iterable[T], lots: Mapping[T, int]) -> tuple[T, ...]:
        ranks = self._wanted()
        order = sorted(super().by_lot(items, lots), key=lambda item: -ranks.get(item, 0))
        return tuple(order if self._at_top else reversed(order))


class _Trials:
    def __init__(self, rules: Rules, is_own: Callable[[Span], bool]) -> None:
        program = rules.program
        self._rules, self._verb = rules, program.playing_verb()
        own = [one for one in program.abilities if can_fire(one) and is_own(one.span)]
        # A goal fires only in a game that is played to its end.
        self._unfired = {one for one in own if not isinstance(one, Goal | Ignore)}
        homes = {one.home for one in own}
        self._things = [
            one
            for one in program.definitions
            if one.copies and (one in homes or is_own(one.span) or _is_changed_in(one, is_own))
        ]
        playable = self._verb.resolves if self._verb else ()
        self._unplayed = {
            one for one in self._things if any(is_in_line(one.kind, k) for k in playable)
        }
        self._undealt = set(self._things)
        self._roles = _roles_for(rules, self._things)
        self._casts, self._picks = Counter[Definition](), Counter[tuple[str, str]]()
        self._playing_places, self._wasting_places = set[str](), set[str]()
        self._worded = defaultdict[str, dict[str, Option]](dict)
        self._dice, self._work, self._last_play = Chance.seeded(0), 0, 0
        # A board follows whatever is new. With many cards, one board serves for several.
        self._board_gap = min(len(self._things) - 3, _BOARD_EVERY // 2)
        room = _ROOM_FOR_ANY + _ROOM_FOR_A_CARD * len(self._unplayed)
        # Where there are too many cards to play them all, a short sample has to do.
        is_too_many = room > limits.TRIAL_DECISIONS
        self._room = min(_ROOM_FOR_ANY, limits.TRIAL_DECISIONS) if is_too_many else room
        self._deadline = process_time() + limits.TRIAL_SECONDS

    def run(self) -> Trial:
        failures: dict[str, Diagnostic] = {}
        games = 0
        while self._has_room() and (games < _FEWEST_GAMES or self._unplayed or self._unfired):
            failure = self._play(games)
            games += 1
            if failure is not None:
                is_new = failures.setdefault(failure.span.place, failure) is failure
                if not (is_new and self._unplayed) or len(failures) == _MOST_FAILURES:
                    break
        unplayed = [one for one in self._things if one in self._unplayed]
        return Trial(list(failures.values()), games, unplayed)

    def _has_room(self) -> bool:
        """An ability may wait for something rare, so only cards are given all the room."""
        room = self._room if self._unplayed else self._last_play + _AFTER_LAST_PLAY
        return self._work < room and process_time() < self._deadline

    def _pending(self) -> list[Definition]:
        homes = {one.home for one in self._unfired}
        return [one for one in self._things if one in self._unplayed or one in homes]

    def _cast(self, seats: int) -> list[Definition]:
        """The roles that bring the most of what is left to try, each in its turn."""
        wanted = {*self._pending(), *self._undealt}
        worth = Counter(role for one in self._things if one in wanted for role in self._roles[one])
        if not worth:
            worth = Counter(role for one in self._things for role in self._roles[one])
        cast = sorted(worth, key=lambda role: (self._casts[role], -worth[role]))[:seats]
        self._casts.update(cast)
        return cast

    def _seats(self, number: int) -> int:
        """Tables vary. After the first, one is picked that leaves out the fewest unplayed cards."""
        fewest, usual, most = self._rules.players
        field = self._rules.program.fields.first("copies_used")
        varying = [one for one in self._unplayed if number and one.formula(field)]

        def missing(seats: int) -> int:
            state = self._rules.opening_state(seats, 0, ())
            return sum(state.compiled.layout.copy(one) in state.left_out for one in varying)

        next_in_turn = (fewest, usual, fewest, most)[number % 4]
        with suppress(PlayError):  # a game at that table reports it
            if varying:
                return min([next_in_turn, *range(fewest, most + 1)], key=missing)
        return next_in_turn

    def _play(self, number: int) -> Diagnostic | None:
        rules, observer = self._rules, Observer(self._verb)
        seats = self._seats(number)
        cast = self._cast(seats)
        state = rules.opening_state(seats, number, cast)
        copies = state.compiled.layout.copies

        def ranks() -> dict[object, int]:
            pending = self._pending()
            return {
                copy: 1 + (one in self._unplayed)
                for one in pending
                for copy in copies[one][: _MOST_COPIES if len(pending) == 1 else 1]
            }

        # Most games draw from the top. For one that does not, some shuffles favour the bottom.
        state.chance = _StackedChance(number, ranks, at_top=number % 4 != 3)
        state.turn_cap = limits.TRIAL_TURNS
        state.trace(observer)
        setup = Setup(seats, number, tuple(map(rules.full_name, cast)), state.turn_cap)
        self._work += _GAME_COST
        try:
            game = Game.start(rules, setup, state)
            self._play_on(game, observer)
        except PlayError as error:
            self._note(observer)
            when = f"on turn {state.turn_number}" if state.turn_number else "before the first turn"
            met = f"This stopped a trial game of {seats} players, {when}."
            hint = "\n".join(filter(None, [error.diagnostic.hint, met]))
            return evolve(error.diagnostic, hint=hint)
        return None

    def _play_on(self, game: Game, observer: Observer) -> None:
        present = inspection.cards_present(game)
        self._undealt -= present
        picked: list[tuple[str, str]] = []  # this turn: each place, and the card that it picked
        count, left, turn, seat = 0, _PATIENCE, game.turn, 0
        unread, has_changed = 0, False  # since the last board
        while (decision := game.decision) and left > 0 and self._has_room():
            names = {one.name for one in self._unplayed}
            is_news = self._note(observer)
            if is_news or not count:
                is_more = not present.isdisjoint(self._pending()) or bool(self._unfired)
                left = _PATIENCE if is_more else _AFTERMATH
                names = {one.name for one in self._unplayed}
            self._playing_places.update(place for place, name in picked if name not in names)
            if game.turn != turn:
                self._wasting_places.update(place for place, name in picked if name in names)
                picked, turn = [], game.turn
            unread, has_changed = unread + 1, has_changed or is_news
            if not count or unread >= (self._board_gap if has_changed else _BOARD_EVERY):
                self._read(game, seat if has_changed else self._dice.below(game.players))
                unread, has_changed = 0, False
            options = self._options(decision, is_news or count % _LABELS_EVERY == 0)
            index = self._pick(decision.place, options, names)
            if (name := options[index].about) in names:
                picked.append((decision.place, name))
            game.choose(index)
            seat = decision.seat
            count, left, self._work = count + 1, left - 1, self._work + 1
        self._note(observer)
        self._read(game, seat)
        self._read(game, None)
        _ = game.view(seat).log

    def _options(self, decision: Decision, afresh: bool) -> list[Option]:
        """Labels cost more than play, so one that has been worded is only sometimes done again."""
        known, keys = self._worded[decision.place], decision.keys
        if afresh or not all(key in known for key in keys):
            _ = decision.prompt
            known.update(zip(keys, decision.labels(), strict=True))
        return [known[key] for key in keys]

    def _read(self, game: Game, seat: int | None) -> None:
        self._work += _BOARD_COST
        inspection.word_view(game, seat)

    def _note(self, observer: Observer) -> bool:
        """Whether anything has been played or has fired for the first time."""
        before = len(self._unplayed) + len(self._unfired)
        if played := self._unplayed.intersection(play.card for play in observer.plays):
            self._unplayed -= played
            self._last_play = self._work
        self._unfired -= observer.abilities
        observer.plays.clear()
        observer.abilities.clear()
        return len(self._unplayed) + len(self._unfired) < before

    def _pick(self, place: str, options: list[Option], names: set[str]) -> int:
        """A card that is still unplayed, unless that would waste it; or else the least tried."""
        wastes = place in self._wasting_places and place not in self._playing_places

        def rank(option: Option) -> tuple[int, int, int]:
            urge = 0 if option.about not in names else 1 if wastes else -1
            tried = self._picks[place, option.key] * (1 if option.kind == "pick" else 3)
            return urge, tried, self._dice.below(1 << 16)

        index = min(range(len(options)), key=lambda at: rank(options[at]))
        self._picks[place, options[index].key] += 1
        return index


def _is_changed_in(thing: Definition, is_own: Callable[[Span], bool]) -> bool:
    return any(is_own(formula.expr.span) for formula in thing.settings.values())


def _named_by(thing: Definition) -> list[Definition]:
    nodes = ir.walk(*(formula.expr for formula in thing.settings.values()))
    return [one.definition for one in nodes if isinstance(one, ir.Named)]


def _roles_for(rules: Rules, things: list[Definition]) -> dict[Definition, list[Definition]]:
    """For each thing, the roles that may bring it to the table: itself, or those tied to it."""
    roles = set(rules.roles)
    found = {one: [it for it in (one, *_named_by(one)) if it in roles] for one in things}
    for role in rules.roles:
        for named in _named_by(role):
            found.get(named, []).append(role)
    return found
