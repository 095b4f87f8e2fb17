"""From a tally to what it shows, as JSON data. docs/balance.md describes each key."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import sqrt
from pathlib import Path
from typing import Any

from interpreter.check.discovery import pack_headers
from interpreter.check.lints import sealed
from interpreter.check.model import Ability, Definition
from interpreter.runtime.tracer import can_fire
from interpreter.simulation.census import Census, shown_only
from interpreter.simulation.job import BASELINE, SUBJECT
from interpreter.simulation.playing import Player
from interpreter.simulation.running import Run
from interpreter.simulation.statistics import (
    FEWEST_GAMES,
    Contrast,
    Estimator,
    Interval,
    Picker,
    Rate,
    z_for,
)
from interpreter.simulation.tally import Arm, Cause, Tally

Data = dict[str, Any]
_NAME, _TEAM = 1, 2  # places in a Result


def _rounded(number: float) -> float:
    return round(number, 6) + 0.0  # never -0.0


def _range(interval: Interval) -> Data:
    return {"low": _rounded(interval[0]), "high": _rounded(interval[1])}


def _rate(rate: Rate) -> Data:
    share = _rounded(rate.share) if rate.played else None
    return {"played": rate.played, "won": rate.won, "rate": share, **_range(rate.interval())}


def _pack_of(*declared: Definition | Ability) -> str:
    """The first pack that wrote any of these. Empty if all are the game's own."""
    return next((one.author.pack.name for one in declared if one.author.pack.is_added), "")


def _picker(arm: int, place: int, names: Sequence[str] | set[str]) -> Picker:
    return lambda result: result[0] == arm and result[place] in names


class _Mean:
    """A mean change, judged in the same way as a Contrast."""

    def __init__(self, counts: Counter[int]) -> None:
        total = counts.total()
        self.has_enough_games = total >= FEWEST_GAMES
        self.difference = sum(value * count for value, count in counts.items()) / max(total, 1)
        squares = sum(value * value * count for value, count in counts.items())
        spread = max(0.0, squares - total * self.difference**2) / max(total - 1, 1)
        self._error, self._freedom = sqrt(spread / max(total, 1)), max(total - 1, 1)

    def interval(self, z: float = z_for()) -> Interval:
        t = z + (z**3 + z) / (4 * self._freedom)  # Student's, to the first order
        return self.difference - t * self._error, self.difference + t * self._error


class _Judge:
    """Verdicts wait until every comparison is known, since each is a chance to be fooled."""

    def __init__(self) -> None:
        self._cases: list[tuple[Contrast | _Mean, Data]] = []

    def hear(self, contrast: Contrast | _Mean, **facts: Any) -> Data:
        data = {**facts, "difference": _rounded(contrast.difference), **_range(contrast.interval())}
        data["verdict"] = "too-few-games"
        if contrast.has_enough_games:
            self._cases.append((contrast, data))
        return data

    def decide(self) -> int:
        z = z_for(len(self._cases))
        for contrast, data in self._cases:
            low, high = contrast.interval(z)
            data["verdict"] = "higher" if low > 0 else "lower" if high < 0 else "noise"
        return len(self._cases)


def findings(player: Player, run: Run, saves: Mapping[Cause, Sequence[Path]]) -> Data:
    job, tally, judge = player.job, run.tally, _Judge()
    roles, seats = Estimator(tally.roles), Estimator(tally.seats)
    bundle = job.arms[SUBJECT]
    data: Data = {
        "game": player.rules[SUBJECT].title,
        "variants": [folder.name for folder in bundle.variants],
        "packs": [folder.name for folder in bundle.packs],
        "players": job.players,
        "seed": job.seed,
        "bots": list(job.bots),
        "cast": list(job.cast),
        "stopped_early": run.interrupted or bool(run.lost),
        "games": tally.games,
        **_outcomes(tally, SUBJECT),
        "seconds": round(run.seconds, 6),
        "roles": _roles(player, roles, judge),
        "teams": {
            team: _rate(roles.rate(_picker(SUBJECT, _TEAM, [team])))
            for team in _names(roles, _TEAM, SUBJECT)
        },
        "seats": _seats(seats, job.players, judge),
        "cards": _cards(player, tally.arms[SUBJECT], judge),
        **_abilities(player, tally.arms[SUBJECT]),
        "leaks": [
            one.span.place for one in player.rules[SUBJECT].warnings if one.code == sealed.CODE
        ],
        "mishaps": [
            {
                "sort": cause.sort,
                "baseline": cause.arm == BASELINE,
                "games": count,
                "message": tally.mishaps[cause][0].message,
                "saves": [str(path) for path in saves.get(cause, ())],
            }
            for cause, count in sorted(tally.causes.items())
        ],
    }
    if len(job.arms) > 1:
        data["comparison"] = _comparison(player, tally, roles, seats, judge)
    data["verdicts"] = judge.decide()
    return data


def _names(estimator: Estimator, place: int, arm: int) -> list[str]:
    return sorted({str(one[place]) for one in estimator.counts if one[0] == arm and one[place]})


def _outcomes(tally: Tally, arm: int) -> Data:
    counts = tally.arms[arm]
    finished = counts.lengths.total()
    errors = sum(count for cause, count in tally.causes.items() if cause[:2] == (arm, "error"))
    return {
        "finished": finished,
        "drawn": counts.drawn,
        "errors": errors,
        "stalled": tally.games - finished - errors,
        "turns": counts.turns,
        "length": _length(counts.lengths) if finished else None,
    }


def _length(lengths: Counter[int]) -> Data:
    turns, mean = sorted(lengths), _Mean(lengths)
    running = list(accumulate(lengths[one] for one in turns))

    def percentile(percent: int) -> int:
        pairs = zip(turns, running, strict=True)
        return next(one for one, so_far in pairs if 100 * so_far >= percent * running[-1])

    return {
        "mean": _rounded(mean.difference),
        **_range(mean.interval()),
        "shortest": turns[0],
        "p10": percentile(10),
        "median": percentile(50),
        "p90": percentile(90),
        "longest": turns[-1],
        "counts": [[one, lengths[one]] for one in turns],
    }


def _against(estimator: Estimator, name: str, peers: set[str], judge: _Judge) -> Data:
    """A role's or a seat's rate, and how it stands against those of its peers together."""
    own, others = _picker(SUBJECT, _NAME, [name]), _picker(SUBJECT, _NAME, peers - {name})
    contrast = estimator.contrast(own, others)
    rate = contrast.second
    verdict = judge.hear(contrast, rate=_rounded(rate.share)) if rate.played else None
    return {**_rate(contrast.first), "peers": verdict}


def _roles(player: Player, estimator: Estimator, judge: _Judge) -> Data:
    """A role's peers are those of its usual team. Roles that play alone are each other's."""
    seen: dict[str, Counter[str]] = {}
    for (arm, role, team, _), count in estimator.counts.items():
        if arm == SUBJECT and role:
            seen.setdefault(role, Counter())[team] += count
    team_of = {role: teams.most_common(1)[0][0] for role, teams in seen.items()}
    sizes = Counter(team_of.values())
    group_of = {role: team if sizes[team] > 1 else "" for role, team in team_of.items()}
    groups: dict[str, set[str]] = {}
    for role, group in group_of.items():
        groups.setdefault(group, set()).add(role)
    census = player.censuses[SUBJECT]
    packs = {census.names[role]: _pack_of(role, *role.abilities) for role in census.roles}
    seats = sum(count for result, count in estimator.counts.items() if result[0] == SUBJECT)
    games = seats / player.job.players

    def peers_of(role: str, group: str) -> set[str]:
        """With a role in every game, the rest of its team only ever share its wins."""
        return set() if group and seen[role].total() >= games else groups[group]

    return {
        role: {
            "team": group,
            "pack": packs.get(role, ""),
            **_against(estimator, role, peers_of(role, group), judge),
        }
        for role, group in group_of.items()
    }


def _seats(estimator: Estimator, players: int, judge: _Judge) -> list[Data]:
    names = [str(seat) for seat in range(players)]
    return [_against(estimator, name, set(names), judge) for name in names]


def _cards(player: Player, counts: Arm, judge: _Judge) -> list[Data]:
    """`usual` is how the same roles did when they played any other card.

    Only what packs add or change is judged: a verdict on every card would blunt all the others.
    """
    census = player.censuses[SUBJECT]
    by_role: Counter[tuple[str, bool]] = Counter()
    by_card: dict[str, Counter[tuple[str, bool]]] = {}
    for (name, role, won), count in sorted(counts.first_plays.items()):
        by_role[role, won] += count
        by_card.setdefault(name, Counter())[role, won] = count
    cards = []
    for card in census.cards:
        name = census.names[card]
        own = by_card.get(name, Counter())
        others = by_role - own
        rates = [
            (others[role, True] / total, count)
            for (role, _), count in own.items()
            if (total := others[role, True] + others[role, False])
        ]
        weight, games = sum(count for _, count in rates), counts.present[name]
        usual = sum(rate * count for rate, count in rates) / weight if weight else None
        rate = Rate(own.total(), sum(count for (_, won), count in own.items() if won), own.total())
        pack, peers = _pack_of(card, *card.abilities), None
        if pack and usual is not None:
            # Both rates come from the same games, so independence errs on the safe side.
            contrast = Contrast(rate, Rate(weight, usual * weight, games), 0)
            peers = judge.hear(contrast, rate=_rounded(usual))
        cards.append(
            {
                "name": name,
                "pack": pack,
                "copies": card.copies,
                "games": games,
                "plays": counts.plays[name],
                "per_game": _rounded(counts.plays[name] / games) if games else None,
                **_rate(rate),
                "usual": None if usual is None else _rounded(usual),
                "peers": peers,
            }
        )
    return sorted(cards, key=lambda one: (-(one["per_game"] or 0), -one["games"], one["name"]))


def _packs_left_out(census: Census, counts: Arm) -> set[str]:
    """Those that come with a role, and of which nothing was in any game."""
    used = {one.author.pack.name for one, name in census.names.items() if counts.present[name]}
    return {role.author.pack.name for role in census.roles} - used


def _abilities(player: Player, counts: Arm) -> Data:
    """A line that several things share, through `like` or a kind, has fired if any of them did."""
    names, abilities = player.censuses[SUBJECT].names, player.rules[SUBJECT].program.abilities
    roles_and_cards = {*player.censuses[SUBJECT].cards, *player.censuses[SUBJECT].roles}
    boxed = {one for one in roles_and_cards if not counts.present[names[one]]}
    fired = {one.span for one in abilities if one.index in counts.fired}
    fired.update(one.span for one in shown_only(player.rules[SUBJECT].program))
    left_out = _packs_left_out(player.censuses[SUBJECT], counts)
    silent: dict[object, Data] = {}
    for one in abilities:
        is_absent = one.home in boxed or one.author.pack.name in left_out
        if can_fire(one) and one.span not in fired and not is_absent:
            home = names[one.home] if isinstance(one.home, Definition) else ""
            silent.setdefault(
                one.span,
                {
                    "thing": home,
                    "pack": _pack_of(one),
                    "file": one.span.source.path,
                    "line": one.span.line,
                    "text": one.span.line_text.strip(),
                },
            )
    return {
        "never_fired": sorted(silent.values(), key=lambda one: (one["file"], one["line"])),
        "never_dealt": sorted(names[one] for one in boxed),
    }


def _titles(player: Player) -> list[str]:
    """Of the packs that are being compared."""
    subject, baseline = player.job.arms
    added = [folder for folder in subject.folders if folder not in baseline.folders]
    return [
        next((header.title.text for header in pack_headers([folder])), folder.name)
        for folder in added
    ]


def _comparison(
    player: Player, tally: Tally, roles: Estimator, seats: Estimator, judge: _Judge
) -> Data:
    def changes(estimator: Estimator, place: int) -> Data:
        found = {}
        before = set(_names(estimator, place, BASELINE))
        for name in _names(estimator, place, SUBJECT):
            if name in before:
                contrast = estimator.contrast(
                    _picker(SUBJECT, place, [name]), _picker(BASELINE, place, [name])
                )
                rates = {"with": _rate(contrast.first), "without": _rate(contrast.second)}
                found[name] = judge.hear(contrast, **rates)
        return found

    def is_own_team(arm: int) -> bool:
        return all(role == team for one, role, team, _ in roles.counts if one == arm)

    by_seat = changes(seats, _NAME)
    return {
        "packs": _titles(player),
        "baseline": _outcomes(tally, BASELINE),
        "length": judge.hear(_Mean(tally.changes)) if tally.changes else None,
        "teams": {} if is_own_team(SUBJECT) else changes(roles, _TEAM),
        "roles": changes(roles, _NAME),
        "seats": [by_seat[name] for name in sorted(by_seat, key=int)],
    }
