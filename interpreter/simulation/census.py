"""Finding a game's roles and cards, and watching what happens to them, without knowing the game."""

from __future__ import annotations

from itertools import compress

from interpreter.errors import PlayError
from interpreter.program import ir
from interpreter.program.ir import CODE, Call, Pattern, walk
from interpreter.program.model import Ability, Definition, Hook, Modifier, Part, Program, Verb
from interpreter.program.settings import game_setting
from interpreter.program.types import TEXT, fits, item_of
from interpreter.runtime.compiled.layout import MODEL, ZONE, column_of
from interpreter.runtime.data import FIRST_SEAT, Frame, Thing
from interpreter.runtime.rules import Rules
from interpreter.runtime.secrets.dealing import pools_of
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.vm.fault_reports import Reading


def shown_only(program: Program) -> set[Ability]:
    """Those that draw the board, word a text or pass the screen. For bots they need never fire."""
    drawing = [verb for verb in program.verbs if verb.name == "show_board"]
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
            return statement.verb.is_builtin and statement.verb.name == "private_moment"
        return isinstance(statement, ir.If | ir.ForEach)

    statements = ir.statements_in(hook.body)
    is_passive = hook.stage == "after" and hook.use is None and not hook.lasting
    return is_passive and any(ir.calls_in(hook.body)) and all(map(is_marking, statements))


def pack_of(declared: Definition | Ability) -> str:
    """The first pack that wrote or changed any of it. Empty if it is all the game's own."""
    authors = [declared.author]
    if isinstance(declared, Definition):
        authors = [*declared.authors, *(one.author for one in declared.abilities)]
    return next((one.pack.name for one in authors if one.pack.is_added), "")


class Census:
    """`names` tell apart the things that two packs call the same."""

    def __init__(self, rules: Rules) -> None:
        program, self._rules = rules.program, rules
        self.names = {one: rules.full_name(one) for one in program.definitions}
        assert program.player is not None
        self.names[program.player] = program.player.name  # rules can play one, or put one in a zone
        self.roles = frozenset(rules.roles)
        self.verb = program.playing_verb()
        playable = self.verb.resolves if self.verb else ()
        self.cards = [
            one
            for one in program.definitions
            if one.copies and any(fits(one.kind, type_) for type_ in playable)
        ]
        kind = game_setting(program, "roles")
        self._role_columns = [
            column_of(field)
            for field in program.declared_on[program.builtin_kind("player")]
            if field.type is kind and not field.derived
        ]

    def roles_by_seat(self, state: State) -> list[str]:
        """The role that each player holds, or names in a field. Empty for one who has none."""
        layout, columns = state.compiled.layout, state.columns
        owners, models = columns[layout.owner], columns[MODEL]
        held = {owners[row]: row for row in sorted(self._role_rows(state))}
        for column in self._role_columns:
            held.update(
                (one, columns[column][one]) for one in state.players if columns[column][one]
            )
        return [self.names[models[held[one]]] if one in held else "" for one in state.players]

    def _role_rows(self, state: State) -> list[Thing]:
        copies = state.compiled.layout.copies
        return [row for role in self.roles for row in copies[role]]

    def pool_of(self, card: Definition) -> str:
        state = self._rules.opening_state(self._rules.seat_count(None), 0, ())
        try:
            with Reading(state):
                return pools_of(state, [state.compiled.layout.copy(card)])[0]
        except PlayError:
            return ""

    def present(self, state: State) -> set[Definition]:
        """What is in some zone, and so not left in the box."""
        return set(compress(state.columns[MODEL], state.columns[ZONE]))


Play = tuple[Definition, Thing, int]  # the card, which copy it was, and the seat


class Observer(Tracer):
    """It runs inside play, so it only takes notes."""

    thorough = False

    def __init__(self, verb: Verb | None) -> None:
        self._verb = verb
        self.abilities: set[Ability] = set()
        self.plays: list[Play] = []

    def fired(self, state: State, ability: Ability, frame: Frame) -> None:
        self.abilities.add(ability)

    def resolved(self, state: State, event: Frame, subject: Thing) -> None:
        code = event[CODE]
        if code.verb is self._verb and subject:
            seat = (event[code.you_slot] or state.active) - FIRST_SEAT
            self.plays.append((state.columns[MODEL][subject], subject, seat))
