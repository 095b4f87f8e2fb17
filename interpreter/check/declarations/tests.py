"""Checking tests, and statements typed at a sandbox prompt."""

from attrs import evolve

from interpreter import limits
from interpreter.check.bodies import expressions
from interpreter.check.scope import Scope
from interpreter.program import ir
from interpreter.program.model import Definition, Test
from interpreter.program.settings import game_setting, player_range
from interpreter.program.types import Kind, describe
from interpreter.syntax import nodes
from interpreter.syntax.source import Span

_SETTINGS = ("players", "seed")


def seat_scope(scope: Scope, span: Span, players: int) -> Scope:
    """A frame whose first locals are the seats: p1, p2 and so on."""
    seated = scope.at(None, evolve(scope.author, in_tests=True)).open(span)
    for seat in range(1, players + 1):
        seated.bind(nodes.Name(span, f"p{seat}"), seated.player, "It is a seat.")
    return seated


def check(scope: Scope, node: nodes.Test) -> Test:
    fewest, players, most = player_range(scope.program)
    if not player_range(scope.program).is_sound:
        fewest, players, most = 0, limits.SEATS, limits.SEATS
    cast: list[Definition] = []
    seed = 1
    for setting in node.settings:
        word, value = setting.name.text, setting.value
        if word not in _SETTINGS:
            message = f'a test has no setting "{word}"'
            scope.report.unknown(setting.name.span, word, message, _SETTINGS)
            players = most
        elif word == "players":
            listed = value.items if isinstance(value, nodes.ListOf) else (value,)
            players = value.value if isinstance(value, nodes.Number) else len(listed)
            cast = [] if isinstance(value, nodes.Number) else _cast(scope, listed[: limits.SEATS])
            if not fewest <= players <= most:
                message = f"{scope.program.title} is for {fewest} to {most} players, not {players}"
                nearest = fewest if players < fewest else most
                hint = f"Name {nearest} roles." if cast else f"Write: players: {nearest}"
                scope.fatal("wrong-players", value.span, message, hint)
                players = most
        elif isinstance(value, nodes.Number):
            seed = value.value
        else:
            scope.fatal("wrong-type", value.span, "a seed is a whole number", "Write: seed: 2")
    seated = seat_scope(scope, node.span, players)
    texts = len(scope.program.texts)
    body = seated.block(node.body)
    del scope.program.texts[texts:]  # a test's wording is not translated
    title = node.title
    return Test(title.text, title.span, scope.author, players, tuple(cast), seed, body, seated.size)


def _cast(scope: Scope, listed: tuple[nodes.Expr, ...]) -> list[Definition]:
    roles = game_setting(scope.program, "roles")
    cast: list[Definition] = []
    for node in listed:
        if not isinstance(node, nodes.String):
            message = "players are given as a number, or as roles in quotes"
            scope.fatal("wrong-type", node.span, message, 'Write: players: "One", "Two"')
            continue
        named = expressions.infer(scope, node, scope.thing)
        if not isinstance(named, ir.Named):
            continue
        role, hint = named.definition, "Give each seat a role of its own."
        if not isinstance(roles, Kind):
            if not scope.report.is_clean:
                break
            scope.fatal("wrong-players", node.span, "this game has no roles", "Give a number.")
        elif roles not in role.kind.lineage and not role.kind.is_unresolved:
            scope.fatal("wrong-type", node.span, f'"{role.name}" is not {describe(roles)}', hint)
        elif cast.count(role) >= role.copies:
            scope.fatal("wrong-players", node.span, f'there is no "{role.name}" left to play', hint)
        cast.append(role)
    return cast
