"""From a tally to what it shows, as JSON data. docs/balance.md describes each key."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import sqrt
from pathlib import Path
from typing import TypeVar

from interpreter.program.coverage import can_fire
from interpreter.program.model import Definition
from interpreter.project.discovery import pack_headers
from interpreter.simulation.cards import cards
from interpreter.simulation.census import Census, pack_of, shown_only
from interpreter.simulation.job import BASELINE, SUBJECT
from interpreter.simulation.matchups import matchups
from interpreter.simulation.playing import Player
from interpreter.simulation.running import Run
from interpreter.simulation.statistics import (
    FEWEST_GAMES,
    Estimator,
    Interval,
    Picker,
    student,
    z_for,
)
from interpreter.simulation.tally import Arm, Cause, Tally
from interpreter.simulation.trials.results import trial_data
from interpreter.simulation.verdicts import Data, Judge, range_of, rate_of, rounded

_NAME, _TEAM = 1, 2  # places in a Result
_SMALL_CHANGE = 0.03
_Who = TypeVar("_Who", int, str)  # a seat or a role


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
        t = student(z, self._freedom)
        return self.difference - t * self._error, self.difference + t * self._error


def what_was_played(player: Player, run: Run) -> Data:
    job, bundle = player.job, player.job.arms[SUBJECT]
    return {
        "game": player.rules[SUBJECT].title,
        "variants": [folder.name for folder in bundle.variants],
        "packs": [folder.name for folder in bundle.packs if folder.is_on_disk],
        "players": job.players,
        "seed": job.seed,
        "bots": list(job.bots),
        "cast": list(job.cast),
        "stopped_early": run.interrupted or bool(run.lost),
    }


def is_comparison_clear(player: Player, tally: Tally) -> bool:
    """Whether the change to each team, or else role or seat, is beyond luck or surely small."""
    judge = Judge()
    found = _comparison(player, tally, Estimator(tally.roles), Estimator(tally.seats), judge)
    changes = list((found["teams"] or found["roles"]).values()) or found["seats"]
    # The report's other comparisons are allowed for too: those of roles, seats and a pack's cards.
    census = player.censuses[SUBJECT]
    others = len(census.roles) + player.job.players + 2 * sum(map(bool, map(pack_of, census.cards)))
    judge.decide(tally.games, others)
    return bool(changes) and all(
        one["verdict"] in ("higher", "lower") or max(one["high"], -one["low"]) < _SMALL_CHANGE
        for one in changes
    )


def findings(player: Player, run: Run, saves: Mapping[Cause, Sequence[Path]]) -> Data:
    job, tally, judge = player.job, run.tally, Judge()
    roles, seats = Estimator(tally.roles), Estimator(tally.seats)
    data: Data = {
        **what_was_played(player, run),
        "games": tally.games,
        **_outcomes(tally, SUBJECT),
        "seconds": round(run.seconds, 6),
        "roles": _roles(player, roles, tally.arms[SUBJECT], judge),
        "teams": {
            team: rate_of(roles.rate(_picker(SUBJECT, _TEAM, [team])))
            for team in _names(roles, _TEAM, SUBJECT)
        },
        "seats": _seats(seats, job.players, judge),
        "scores": _scores(tally.arms[SUBJECT], job.players),
        "cards": cards(player.censuses[SUBJECT], tally.arms, judge),
        **_abilities(player, tally.arms[SUBJECT]),
        "matchups": matchups(player, run),
        "unwritten": _unwritten(player.censuses[SUBJECT], tally.arms[SUBJECT]),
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
    played = {card["name"] for card in data["cards"] if card["tested"]}
    data["trials"] = [trial_data(case, played) for case in run.inquiry.cases]
    if len(job.arms) > 1:
        data["comparison"] = _comparison(player, tally, roles, seats, judge)
    data["verdicts"] = judge.decide(tally.games if run.was_watched else 0)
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
        "tied": counts.tied,
        "errors": errors,
        "stalled": tally.games - finished - errors,
        "turns": counts.turns,
        "length": _length(counts.lengths) if finished else None,
    }


def _score(scores: Counter[tuple[_Who, int]], who: _Who) -> Data | None:
    own = Counter({score: count for (one, score), count in scores.items() if one == who})
    if not own:
        return None
    mean, extremes = _Mean(own), {"lowest": min(own), "highest": max(own)}
    return {"mean": rounded(mean.difference), **range_of(mean.interval()), **extremes}


def _scores(counts: Arm, players: int) -> list[Data]:
    """For each seat, in a game that keeps final scores."""
    return [
        {**score, "places": [counts.places[seat, at + 1] for at in range(players)]}
        for seat in range(players)
        if (score := _score(counts.scores, seat))
    ]


def _length(lengths: Counter[int]) -> Data:
    turns, mean = sorted(lengths), _Mean(lengths)
    running = list(accumulate(lengths[one] for one in turns))

    def percentile(percent: int) -> int:
        pairs = zip(turns, running, strict=True)
        return next(one for one, so_far in pairs if 100 * so_far >= percent * running[-1])

    return {
        "mean": rounded(mean.difference),
        **range_of(mean.interval()),
        "shortest": turns[0],
        "p10": percentile(10),
        "median": percentile(50),
        "p90": percentile(90),
        "longest": turns[-1],
        "counts": [[one, lengths[one]] for one in turns],
    }


def _against(estimator: Estimator, name: str, peers: set[str], judge: Judge) -> Data:
    """A role's or a seat's rate, and how it stands against those of its peers together."""
    own, others = _picker(SUBJECT, _NAME, [name]), _picker(SUBJECT, _NAME, peers - {name})
    contrast = estimator.contrast(own, others)
    rate = contrast.second
    verdict = judge.hear(contrast, rate=rounded(rate.share)) if rate.played else None
    return {**rate_of(contrast.first), "peers": verdict}


def _roles(player: Player, estimator: Estimator, counts: Arm, judge: Judge) -> Data:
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
    packs = {census.names[role]: pack_of(role) for role in census.roles}
    unwritten = {census.names[role] for role in census.unwritten}
    seats = sum(count for result, count in estimator.counts.items() if result[0] == SUBJECT)
    games = seats / player.job.players

    def peers_of(role: str, group: str) -> set[str]:
        """With a role in every game, the rest of its team only ever share its wins."""
        is_fixture = group and seen[role].total() >= games
        return set() if is_fixture or role in unwritten else groups[group] - unwritten

    return {
        role: {
            "team": group,
            "pack": packs.get(role, ""),
            "score": _score(counts.role_scores, role),
            **_against(estimator, role, peers_of(role, group), judge),
        }
        for role, group in group_of.items()
    }


def _seats(estimator: Estimator, players: int, judge: Judge) -> list[Data]:
    names = [str(seat) for seat in range(players)]
    return [_against(estimator, name, set(names), judge) for name in names]


def _unwritten(census: Census, counts: Arm) -> list[str]:
    """Those that were in some game."""
    things = [
        one
        for one in census.unwritten
        if counts.present[census.names[one]] or one.kind.name == "game"
    ]
    return sorted(census.names[one] for one in things)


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
                    "pack": pack_of(one),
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
    player: Player, tally: Tally, roles: Estimator, seats: Estimator, judge: Judge
) -> Data:
    census = player.censuses[SUBJECT]
    unwritten = {census.names[role] for role in census.roles & census.unwritten}

    def changes(estimator: Estimator, place: int) -> Data:
        found = {}
        before = set(_names(estimator, place, BASELINE))
        for name in _names(estimator, place, SUBJECT):
            if name in before and name not in unwritten:
                contrast = estimator.contrast(
                    _picker(SUBJECT, place, [name]), _picker(BASELINE, place, [name])
                )
                rates = {"with": rate_of(contrast.first), "without": rate_of(contrast.second)}
                found[name] = judge.hear(contrast, **rates)
        return found

    def is_own_team(arm: int) -> bool:
        return all(role == team for one, role, team, _ in roles.counts if one == arm)

    by_seat = changes(seats, _NAME)
    return {
        "packs": _titles(player),
        "focus": sorted(player.censuses[SUBJECT].names[card] for card in player.focus.cards),
        "unwritten": any(map(pack_of, census.unwritten)),
        "baseline": _outcomes(tally, BASELINE),
        "scores_without": _scores(tally.arms[BASELINE], player.job.players),
        "length": judge.hear(_Mean(tally.changes)) if tally.changes else None,
        "teams": {} if is_own_team(SUBJECT) else changes(roles, _TEAM),
        "roles": changes(roles, _NAME),
        "seats": [by_seat[name] for name in sorted(by_seat, key=int)],
    }
