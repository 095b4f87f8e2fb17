"""The LALR table that Lark builds from the grammar, kept in the user's cache between runs.

Building takes about a second. The cached form is plain JSON, so a usual start never imports Lark.
"""

import json
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_cache_path

from interpreter.syntax.words import GRAMMAR

if TYPE_CHECKING:
    from lark.grammar import Rule

_FORMAT = 2
STARTS = ("file", "sandbox", "expression")
END = "$END"
PRODUCTION = "@"

# What a production does with each of its symbols.
ABSENT, TOKEN, NODE, SPLICE = range(4)


class Production(NamedTuple):
    """`picks` holds (what to do, which symbol) for each child given to the method `builder`."""

    origin: str
    size: int
    builder: str
    picks: list[tuple[int, int]]
    passes_through: bool


class Table(NamedTuple):
    """In `actions[state][symbol]`, n shifts to state n and ~n reduces by production n.

    Keywords and punctuation are their own text; the names of productions start with PRODUCTION.
    """

    actions: list[dict[str, int]]
    productions: list[Production]
    starts: dict[str, int]
    ends: dict[str, int]


@cache
def load_table() -> Table:
    key = zlib.crc32(GRAMMAR.encode())
    return cached_table(user_cache_path("cardwright") / f"grammar-{_FORMAT}-{key:08x}.json")


def cached_table(path: Path) -> Table:
    with suppress(OSError):
        checksum, _, data = path.read_bytes().partition(b"\n")
        if checksum == _checksum(data):
            actions, productions, starts, ends = json.loads(data)
            return Table(actions, [Production(*one) for one in productions], starts, ends)
    table = _build()
    data = json.dumps(table, separators=(",", ":")).encode()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_checksum(data) + b"\n" + data)
    return table


def _checksum(data: bytes) -> bytes:
    return b"crc %d" % zlib.crc32(data)


def _build() -> Table:
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    lark = Lark(GRAMMAR, parser="lalr", lexer="basic", start=list(STARTS))
    table = lark.parser.parser.parser.parse_table
    symbols = {rule.origin.name: f"{PRODUCTION}{rule.origin.name}" for rule in lark.rules}
    symbols |= {one.name: one.pattern.value for one in lark.terminals if one.pattern.type == "str"}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    actions = [
        {
            symbols.get(symbol, symbol): target if action is Shift else ~numbers[target]
            for symbol, (action, target) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    productions = [_production(rule) for rule in lark.rules]
    return Table(actions, productions, table.start_states, table.end_states)


def _production(rule: "Rule") -> Production:
    picks = []
    symbols = enumerate(rule.expansion)
    for is_absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            picks.append((ABSENT, 0))
            continue
        index, symbol = next(symbols)
        if not symbol.is_term:
            picks.append((SPLICE if symbol.name.startswith("_") else NODE, index))
        elif rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False):
            picks.append((TOKEN, index))
    name = str(rule.origin.name)
    builder = rule.alias or name
    if name.startswith("_"):
        builder = "splice"
    elif rule.options.expand1 and not rule.alias and len(picks) == 1:
        builder = "only_child"
    size = len(rule.expansion)
    keeps = {"only_child": NODE, "splice": SPLICE}.get(builder)
    return Production(
        f"{PRODUCTION}{name}", size, builder, picks, size == 1 and picks == [(keeps, 0)]
    )
