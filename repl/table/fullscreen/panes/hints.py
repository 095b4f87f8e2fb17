"""The keys that are of use now, for the end of the prompt's row."""

from __future__ import annotations

from collections.abc import Iterator

from repl.table.fullscreen import lines
from repl.table.fullscreen.lines import DOT, SPACE
from repl.table.fullscreen.scene import Scene
from repl.table.input import matching
from repl.table.render import text
from repl.table.render.text import Line


def key_hints(
    scene: Scene, pointed: int | None, columns: int, *, is_reading: bool, is_away: bool
) -> Line:
    """Those that fit, most useful first. It `is_away` if another page hides the table."""
    shown: Line = []
    for key, meaning in _hints(scene, pointed, is_reading, is_away):
        hint = lines.listed([text.styled(key, "key"), text.styled(meaning, "faint")], SPACE)
        if not shown:
            shown = lines.cut(hint, columns)
        elif text.width([*shown, DOT, *hint]) <= columns:
            shown += [DOT, *hint]
    return [*shown, SPACE]


def _hints(
    scene: Scene, pointed: int | None, is_reading: bool, is_away: bool
) -> Iterator[tuple[str, str]]:
    seat, view, t = scene.seat, scene.view, scene.t
    if not is_reading:
        yield "Ctrl-C", t("pause play")
    elif pointed is not None:
        yield "Enter", matching.title_of(scene.choices[pointed])
    elif len(scene.options) == 1:
        yield "Enter", matching.title_of(scene.options[0])
    elif scene.options:
        yield "↑↓", t("pick")
    elif "replay" in seat.powers:
        yield "Enter", t("next turn")
        yield from (("back", ""), ("turn N", ""))
    is_rematch = view.is_over and "local" in seat.powers
    if is_rematch and seat.table.seating.humans:
        yield from ((t("yes"), ""), (t("no"), ""))
    if is_away:
        yield "Esc", t("to table")
    elif scene.options and seat.is_mid_play:
        yield "Esc", t("back")
    yield "←→", t("pages")
    if is_reading and not is_rematch and seat.powers & {"play", "replay"}:
        yield "help", ""
    if scene.options and view.active != view.seat and scene.options[-1].kind == "pass":
        yield "wave", ""
    if scene.options:
        yield "hint", ""
