"""Finding a game's roles and cards, without knowing the game."""

from __future__ import annotations

from interpreter.program import ir
from interpreter.program.ir import Call, Pattern, walk
from interpreter.program.model import Ability, Definition, Hook, Modifier, Part, Program
from interpreter.program.settings import game_setting
from interpreter.program.types import TEXT, is_in_line, item_of
from interpreter.runtime import Game, Rules, inspection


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
        self.unwritten = frozenset(filter(program.is_unwritten, program.definitions))
        self.verb = program.playing_verb()
        playable = self.verb.resolves if self.verb else ()
        self.cards = [
            one
            for one in program.definitions
            if one.copies and any(is_in_line(one.kind, type_) for type_ in playable)
        ]
        kind = game_setting(program, "roles")
        fields = program.fields_of(program.builtin_kind("player"))
        self._role_fields = [one for one in fields if one.type is kind and not one.derived]

    def roles_by_seat(self, game: Game) -> list[str]:
        """Empty for a player who has none."""
        return [
            self.names[one] if one else "" for one in inspection.roles_held(game, self._role_fields)
        ]

    def pool_of(self, card: Definition) -> str:
        return inspection.pool_of(self._rules, card)
