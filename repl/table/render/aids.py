"""The notebook and the ending, as lines of text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from interpreter import View
from interpreter.referee import Ending, Rival
from interpreter.runtime import Role
from repl.table.language import Language
from repl.table.render import text
from repl.table.render.text import Line


def rival_lines(rival: Rival, view: View, language: Language) -> Iterator[Line]:
    """The name and mark, the roles by pool, and then the clues."""
    t, name = language.t, text.styled(rival.name, "strong", view.names)
    mark = rival.mark and f"  {t('your mark: {mark}', mark=rival.mark)}"
    if rival.is_seen and rival.roles:
        name += text.styled(f"  {_names(rival.roles, language)}", "thing")
    yield [*name, *text.styled(mark, "secret")]
    for pool in () if rival.is_seen else dict.fromkeys(role.pool for role in rival.roles):
        names = _names([role for role in rival.roles if role.pool == pool], language)
        if pool:
            yield text.styled("  " + t("Could be {side}: {roles}", side=pool, roles=names))
        else:
            yield text.styled("  " + t("Could be: {roles}", roles=names))
    for clue in rival.clues:
        turn = text.styled(f"  {t('Turn {turn}', turn=clue.turn)} · ", "faint")
        yield [*turn, *text.styled(clue.text, players=view.names)]


def _names(roles: Sequence[Role], language: Language) -> str:
    return language.t(", ").join(role.name for role in roles)


def role_rows(ending: Ending, view: View) -> list[list[list[Line]]]:
    """A row of cells for each player."""
    has_teams = any(one.team for one in ending.results)
    rows = [(one.name, one.role, one.team)[: 3 if has_teams else 2] for one in ending.results]
    return [[[text.styled(cell, players=view.names)] for cell in row] for row in rows]


def winner_lines(ending: Ending, view: View, language: Language) -> Iterator[Line]:
    scored = (one for one in ending.results if one.score is not None)
    for one in sorted(scored, key=lambda one: one.place or 0):
        score = language.t("{player}, with {score}", player=one.name, score=one.score)
        yield [("faint", f"{one.place}. "), *text.styled(score, players=view.names)]
    if view.standings.is_tie:
        yield text.styled(language.t("It is a tie, so the win is shared."), "strong")
    for one in (one for one in ending.results if one.won):
        verdict = text.styled(language.t("{player} wins.", player=one.name), "good strong")
        yield [*verdict, ("", " "), *text.styled(one.reason, players=view.names)]


def verdict(view: View, language: Language) -> Line:
    t = language.t
    if not view.winners:
        return text.styled(t("Nobody won. Turns played: {turns}.", turns=view.turn))
    if view.seat is None:
        return text.styled(t("Turns played: {turns}.", turns=view.turn), "faint")
    turns = t("1 turn") if view.turn == 1 else t("{number} turns", number=view.turn)
    if view.seat in view.winners and view.standings.is_tie:
        return text.styled(t("You tied, after {turns}.", turns=turns), "good strong")
    if view.seat in view.winners:
        return text.styled(t("You won, in {turns}!", turns=turns), "good strong")
    return text.styled(t("You lost, after {turns}.", turns=turns), "strong")


def turning_point_lines(ending: Ending, view: View, language: Language) -> Iterator[Line]:
    t = language.t
    for point in ending.turning_points:
        when = t("Turn {turn}, {player}:", turn=point.turn, player=view.names[point.seat])
        winners = t(", ").join(view.names[seat] for seat in view.winners)
        way = t("a setback for {winners}", winners=winners)
        if point.helped_winners:
            way = t("a gain for {winners}", winners=winners)
        yield [*text.styled(when, "strong"), *text.styled(f" {way}", "faint")]
        for line in point.lines:
            yield [("", "  "), *text.styled(line, players=view.names)]
