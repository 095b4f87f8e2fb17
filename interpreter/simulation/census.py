"""Finding a game's roles and cards, without knowing the game."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Final, NamedTuple

from interpreter.program import ir
from interpreter.program.ir import Call, Pattern, walk
from interpreter.program.model import Ability, Definition, Hook, Modifier, Part, Program
from interpreter.program.operators import Function
from interpreter.program.settings import game_setting
from interpreter.program.types import TEXT, Kind, ZoneOf, is_in_line, item_of
from interpreter.runtime import Game, Rules, inspection

_EXTREMES: Final = (Function.HIGHEST, Function.LOWEST, Function.MAX, Function.MIN)


def shown_only(program: Program) -> set[Ability]:
    """Those that draw the board, word a text or pass the screen. For bots they need never fire."""
    drawing = [verb for verb in program.verbs if verb.name in ("show_board", "show_guide")]
    for verb in drawing:  # it grows as it is read
        for node in walk(*verb.body):
            if isinstance(node, Call) and node.verb not in drawing:
                drawing.append(node.verb)

    def is_for_show(ability: Ability) -> bool:
        match ability:
            case Hook() if ability.home is None and _only_marks_moments(ability):
                return True
            case Part(verb=verb) | Hook(pattern=Pattern(verb=verb)):
                return verb in drawing
            case Modifier(field=field):
                return TEXT in (field.type, item_of(field.type))
        return False

    return set(filter(is_for_show, program.abilities))


def _only_marks_moments(hook: Hook) -> bool:
    def is_marking(statement: ir.Statement) -> bool:
        if isinstance(statement, Call):
            return statement.verb.is_builtin and statement.verb.name in ("private_moment", "clue")
        return isinstance(statement, ir.If | ir.ForEach)

    statements = ir.statements_in(hook.body)
    is_passive = hook.stage in ("before", "after") and hook.use is None and not hook.lasting
    return is_passive and any(ir.calls_in(hook.body)) and all(map(is_marking, statements))


def pack_of(declared: Definition | Ability) -> str:
    """The first pack that wrote or changed it by name. Empty if it is the game's own.

    What a pack gives to every thing of a kind is a rule, and makes none of them the pack's.
    """
    authors = [declared.author]
    if isinstance(declared, Definition):
        own = (one for one in declared.abilities if isinstance(one.home, Definition))
        authors = [*declared.authors, *(one.author for one in own)]
    return next((one.pack.name for one in authors if one.pack.is_added), "")


def _named_by(thing: Definition) -> list[Definition]:
    formulas = (formula.expr for formula in thing.settings.values())
    return [one.definition for one in walk(*formulas) if isinstance(one, ir.Named)]


def _is_won_by_comparison(program: Program) -> bool:
    """Whether it gives the win to whoever has the most or least of something."""
    win = program.verbs.first("win")
    calls = (call for verb in program.verbs for call in ir.calls_in(verb.body))
    victors = walk(*(call.arguments[0] for call in calls if call.verb is win))
    return any(isinstance(one, ir.Op) and one.name in _EXTREMES for one in victors)


class Dealt(NamedTuple):
    """A seat's first role, and the team that came with it."""

    role: str = ""
    team: str = ""


class Census:
    """`names` tell apart the things that two packs call the same."""

    def __init__(self, rules: Rules) -> None:
        program, self._rules = rules.program, rules
        self.names = {one: rules.full_name(one) for one in program.definitions}
        assert program.player is not None
        self.names[program.player] = program.player.name  # rules can play one, or put one in a zone
        self.roles = frozenset(rules.roles)
        self.unwritten = frozenset(filter(program.is_unwritten, program.definitions))
        # A role's own cards name it, and it is no further on than they are.
        self.unwritten |= self.roles.intersection(chain(*map(_named_by, self.unwritten)))
        self._can_tie_unscored = _is_won_by_comparison(program)
        self.verb = program.playing_verb()
        playable = self.verb.resolves if self.verb else ()
        self.cards = [
            one
            for one in program.definitions
            if one.copies and any(is_in_line(one.kind, type_) for type_ in playable)
        ]
        # Those that are never played too, such as the points and the money of a deck-builder.
        roots = {one.kind.chain()[:2][-1] for one in self.cards}
        roots.update(
            zone.type.item
            for zone in program.fields
            if isinstance(zone.type, ZoneOf) and isinstance(zone.type.item, Kind)
            if zone.is_secret and zone.type.item.parent
        )
        self.pieces = dict.fromkeys(
            one
            for one in program.definitions
            if one.copies and one not in self.roles and not roots.isdisjoint(one.kind.lineage)
        )
        kind = game_setting(program, "roles")
        fields = program.fields_of(program.builtin_kind("player"))
        self._role_fields = [one for one in fields if one.type is kind and not one.derived]

    def thing_named(self, name: str) -> Definition:
        return next(thing for thing, own in self.names.items() if own == name)

    def roles_by_seat(self, game: Game) -> list[str]:
        """Empty for a player who has none."""
        return [
            self.names[one] if one else "" for one in inspection.roles_held(game, self._role_fields)
        ]

    def dealt(self, game: Game, earlier: Sequence[Dealt] = ()) -> list[Dealt]:
        """By seat. Only those that had no role `earlier` are given the one that they have now."""
        if not self.roles or (earlier and all(one.role for one in earlier)):
            return list(earlier) or [Dealt()] * game.players
        now = [
            Dealt(role, game.team(seat)) if role else Dealt()
            for seat, role in enumerate(self.roles_by_seat(game))
        ]
        return [old if old.role else new for old, new in zip(earlier or now, now, strict=True)]

    def shares(self, game: Game) -> list[float]:
        """Each seat's part of a win. The sides in a tie divide one between them."""
        winners, part = game.winners, 1.0
        if len(winners) > 1 and (self._can_tie_unscored or game.standings.is_tie):
            part /= len({game.team(seat) or seat for seat in winners})
        return [part * (seat in winners) for seat in range(game.players)]

    def pool_of(self, card: Definition) -> str:
        return inspection.pool_of(self._rules, card)
