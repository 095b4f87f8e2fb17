"""The pages of a game that is over."""

from __future__ import annotations

from repl.table.fullscreen import lines
from repl.table.fullscreen.lines import SPACE
from repl.table.fullscreen.scene import Scene
from repl.table.render import aids, boards, text
from repl.table.render.text import Line


def result(scene: Scene, columns: int, rows: int) -> list[Line]:
    """Who won and who was who, then the turning points if they fit too."""
    ending, view, language = scene.update.ending, scene.view, scene.seat.language
    assert ending is not None
    said = [aids.verdict(view, language), *aids.winner_lines(ending, view, language)]
    drawn = [lines.ruled(text.styled(scene.t("Game over"), "title"), columns)]
    drawn += [[SPACE, *one] for one in lines.wrapped(said, columns - 1, 2)]
    if any(one.role for one in ending.results):
        drawn += [[], lines.ruled(text.styled(scene.t("Who was who"), "title"), columns)]
        drawn += boards.table(aids.role_rows(ending, view), columns)
    more = [[], *turning_points(scene, columns)] if ending.turning_points else []
    return [*drawn, *more] if len(drawn) + len(more) <= rows else drawn


def turning_points(scene: Scene, columns: int) -> list[Line]:
    assert scene.update.ending is not None
    told = aids.turning_point_lines(scene.update.ending, scene.view, scene.seat.language)
    heading = lines.ruled(text.styled(scene.t("Turning points"), "title"), columns)
    return [heading, *([SPACE, *one] for one in lines.wrapped(told, columns - 1, 4))]
