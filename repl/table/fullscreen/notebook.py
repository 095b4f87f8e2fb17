"""What a seat has worked out about its rivals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from interpreter.referee import Rival
from repl.table.fullscreen import lines
from repl.table.fullscreen.board.parts import Painter
from repl.table.fullscreen.lines import DOT, SPACE
from repl.table.render.text import Line

_FEW_ROLES: Final = 2


def _pools(rival: Rival) -> dict[str, list[str]]:
    pools: dict[str, list[str]] = {}
    for role in rival.roles:
        pools.setdefault(role.pool, []).append(role.name)
    return pools


def _mark(rival: Rival, paint: Painter) -> Line:
    return paint.phrase(f'"{rival.mark}"', "heading") if rival.mark else []


def _everyone(rivals: Sequence[Rival]) -> dict[str, set[str]]:
    """The roles of each pool that any hidden rival could hold."""
    pools: dict[str, set[str]] = {}
    for role in (role for one in rivals if not one.is_seen for role in one.roles):
        pools.setdefault(role.pool, set()).add(role.name)
    return pools


def in_brief(rivals: Sequence[Rival], paint: Painter) -> dict[int, Line]:
    """By seat, for a table of players: the mark, and who they could be once that is narrowed."""
    everyone, briefs = _everyone(rivals), {}
    for rival in rivals:
        pools, said = _pools(rival), list[str]()
        if not rival.is_seen and len(rival.roles) <= _FEW_ROLES:
            said = [role.name for role in rival.roles]
        elif not rival.is_seen and len(pools) < max(2, len(everyone)):
            said = list(filter(None, pools))
        could_be = lines.listed((paint.phrase(one, "secret") for one in said), ("secret", "/"))
        briefs[rival.seat] = lines.listed([_mark(rival, paint), could_be], SPACE)
    return briefs


def page(rivals: Sequence[Rival], paint: Painter, columns: int, *, with_clues: bool) -> list[Line]:
    """A pool's roles are only counted, until some of them are ruled out."""
    drawn: list[Line] = []
    everyone = _everyone(rivals)
    for rival in rivals:
        roles: list[Line] = []
        for pool, names in _pools(rival).items():
            is_narrow = with_clues and len(names) < len(everyone.get(pool, ()))
            named = lines.listed((paint.phrase(one, "icon") for one in names), paint.comma)
            if pool and len(names) > _FEW_ROLES and not is_narrow:
                roles.append([*paint.phrase(pool), ("faint", f" {len(names)}")])
            else:
                roles.append(lines.listed([paint.phrase(pool), named], ("", ": ")))
        head = [paint.phrase(rival.name), _mark(rival, paint), lines.listed(roles, DOT)]
        own = [[SPACE, *lines.listed(head, ("", "  "))]]
        for clue in rival.clues if with_clues else ():
            own.append([("rule", f"{clue.turn:>5} │ "), *paint.phrase(clue.text)])
        drawn += lines.wrapped(own, columns, 8)
    return drawn
