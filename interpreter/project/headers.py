"""Telling a game from a pack by its first lines, without parsing whole files."""

import re
import unicodedata
from collections.abc import Sequence

from interpreter.syntax import parse
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.nodes import PackHeader
from interpreter.syntax.source import Source, Span

# Loose on purpose: a header with a mistake still marks a pack, and the parser explains the rest.
_HEADER = re.compile(
    r"""^(?: pack\b(?![^\S\n]*[:：])               # not a field called "pack"
           | [^\S\n]+pack[ ]+"[^"\n]*"[ ]+for\b   # indented
           | \w+[ ]+"[^"\n]*"[ ]+for[ ]+[\w-]+$   # misspelt
         ).*""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_GAME = re.compile(
    r'^(?:game\b(?![^\S\n]*[:：])|[^\S\n]+game(?=\s"))(.*)', re.MULTILINE | re.IGNORECASE
)


def short_name(title: str) -> str:
    """How a header or a command names a game or pack: "My Game" is my-game."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title).casefold()))


def has_header(text: str) -> bool:
    return _HEADER.search(text) is not None


def header_in(text: str) -> PackHeader | None:
    """The header if it is well written. Its spans are not the file's."""
    if line := _HEADER.search(text):
        file, _ = parse(Source("", line.group() + "\n"))
        return next((node for node in file.declarations if isinstance(node, PackHeader)), None)
    return None


def game_in(text: str) -> str | None:
    """The short form of the title of the game that this text declares."""
    line = _GAME.search(text)
    return short_name(line.group(1).partition("#")[0]) if line else None


def missing_header(source: Source, games: Sequence[str]) -> Diagnostic:
    lines = "\n".join(f'  pack "My cards" for {game}' for game in games)
    return Diagnostic(
        "no-header",
        "nothing says which game these rules are for",
        Span(source, 1, 1, 1, 1),
        label="a pack begins with its name and its game",
        hint=f"Add a first line like {'this' if len(games) == 1 else 'one of these'}:\n{lines}",
    )
