"""What a tally shows about each card, as JSON data.

Only what packs add or change is judged: a verdict on every card would blunt all the others.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Final

from interpreter.program.model import Definition
from interpreter.simulation.census import Census, pack_of
from interpreter.simulation.gains import FEWEST_GAMES_WITH_A_PLAY, Standing
from interpreter.simulation.job import BASELINE, SUBJECT
from interpreter.simulation.statistics import Contrast, Rate
from interpreter.simulation.tally import Arm
from interpreter.simulation.verdicts import Data, Judge, range_of, rate_of, rounded

_FEWEST_PEERS: Final = 2
_FEWEST_GAMES_OF_A_PEER: Final = 3

_Wins = Counter[tuple[str, float]]  # by role, and its share of the win


def cards(census: Census, arms: Sequence[Arm], judge: Judge) -> list[Data]:
    counts = arms[SUBJECT]
    every: _Wins = Counter()
    by_card: dict[str, _Wins] = {}
    unwritten = {census.names[card] for card in census.unwritten}
    for (name, role, won), count in sorted(counts.first_plays.items()):
        every[role, won] += 0 if name in unwritten else count
        by_card.setdefault(name, Counter())[role, won] = count
    gains, found = _Gains(census, arms, judge), []
    for card in census.cards:
        name = census.names[card]
        own, games = by_card.get(name, Counter()), counts.present[name]
        found.append(
            {
                "name": name,
                "pack": pack_of(card),
                "copies": card.copies,
                "games": games,
                "plays": counts.plays[name],
                "tested": own.total() >= FEWEST_GAMES_WITH_A_PLAY and name not in unwritten,
                "per_game": rounded(counts.plays[name] / games) if games else None,
                **_wins(
                    own,
                    every if name in unwritten else every - own,
                    games,
                    judge if _is_judged(census, card) else None,
                ),
                "gain": gains.of(card),
            }
        )
    return sorted(found, key=lambda one: (-(one["per_game"] or 0), -one["games"], one["name"]))


def _is_judged(census: Census, card: Definition) -> bool:
    return bool(pack_of(card)) and card not in census.unwritten


def _wins(own: _Wins, others: _Wins, games: int, judge: Judge | None) -> Data:
    """`usual` is how the same roles did when they played any other card."""
    played, won = Counter[str](), defaultdict[str, float](float)
    for (role, share), count in others.items():
        played[role] += count
        won[role] += share * count
    rates = [(won[role] / played[role], count) for (role, _), count in own.items() if played[role]]
    rate = Rate(own.total(), sum(share * count for (_, share), count in own.items()), own.total())
    if not (weight := sum(count for _, count in rates)):
        return {**rate_of(rate), "usual": None, "peers": None}
    usual = sum(share * count for share, count in rates) / weight
    # Both rates come from the same games, so independence errs on the safe side.
    contrast = Contrast(rate, Rate(weight, usual * weight, games), 0)
    peers = judge.hear(contrast, rate=rounded(usual)) if judge else None
    return {**rate_of(rate), "usual": rounded(usual), "peers": peers}


class _Gains:
    """A card's peers are the game's own cards of the same `pool`."""

    def __init__(self, census: Census, arms: Sequence[Arm], judge: Judge) -> None:
        self._census, self._judge = census, judge
        self._without = arms[BASELINE].gains if len(arms) > 1 else {}
        played = {card: arms[SUBJECT].gains.get(census.names[card]) for card in census.cards}
        self._gains = {card: gain for card, gain in played.items() if gain}
        if not any(gain.points_squared for gain in self._gains.values()):
            self._gains = {}  # the score takes no notice of cards
        self._ranked: dict[str, list[Definition]] = {}
        for card, gain in sorted(self._gains.items(), key=lambda pair: pair[1].mean):
            if gain.games >= _FEWEST_GAMES_OF_A_PEER and not (
                pack_of(card) or card in census.unwritten
            ):
                self._ranked.setdefault(census.pool_of(card), []).append(card)

    def of(self, card: Definition) -> Data | None:
        if (gain := self._gains.get(card)) is None:
            return None
        before = self._without.get(self._census.names[card])
        return {
            "games": gain.games,
            "plays": gain.plays,
            "wins": gain.wins,
            "mean": rounded(gain.mean),
            "without": rounded(before.mean) if before else None,
            **(range_of(gain.interval()) if gain.games > 1 else {"low": None, "high": None}),
            "lasts": 2 * gain.lasting > gain.plays,
            "pool": self._census.pool_of(card),
            "peers": self._standing(card) if _is_judged(self._census, card) else None,
        }

    def _standing(self, card: Definition) -> Data | None:
        peers = self._ranked.get(self._census.pool_of(card), [])
        if len(peers) < _FEWEST_PEERS:
            return None
        ends = {"lowest": peers[0], "highest": peers[-1]}
        named = {
            end: {"name": self._census.names[peer], "mean": rounded(self._gains[peer].mean)}
            for end, peer in ends.items()
        }
        standing = Standing(*(self._gains[one] for one in (card, *ends.values())))
        return self._judge.hear(standing, count=len(peers), leans=standing.leans, **named)
