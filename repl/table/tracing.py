"""Showing a sandbox's author what the rules do, or fail to."""

from functools import partial
from typing import Final

from interpreter import Game
from interpreter.authoring.narrator import Narrator, Stops
from interpreter.syntax.source import Span
from repl.table.render import text
from repl.table.screen import Screen
from repl.table.sources import place_of

_DEEPEST_INDENT: Final = 12


def write_event(screen: Screen, depth: int, words: str, span: Span | None) -> None:
    indent = "  " * min(depth, _DEEPEST_INDENT)
    place = text.styled(f"  {place_of(span)}", "faint") if span else []
    line = [("faint", f"| {indent}"), *text.styled(words), *place]
    screen.paragraphs([line], len(indent) + 6)


def is_tracing(game: Game) -> bool:
    return isinstance(game.state.tracer, Narrator)


def tell_skipped_steps(game: Game, screen: Screen) -> None:
    """From now on, unless every event is being told already."""
    if not is_tracing(game):
        game.trace(Stops(partial(write_event, screen)))
