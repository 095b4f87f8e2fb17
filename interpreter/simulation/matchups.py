"""Each role against each other, in a game for two, as JSON data."""

from __future__ import annotations

from collections import Counter, defaultdict

from interpreter.simulation.job import SUBJECT
from interpreter.simulation.playing import Player
from interpreter.simulation.running import Run
from interpreter.simulation.statistics import Rate
from interpreter.simulation.verdicts import Data, rate_of


def matchups(player: Player, run: Run) -> list[Data]:
    """One for each role and rival that met. The games of a role's trials count too."""
    games = sum((case.matchups for case in run.inquiry.cases), run.tally.arms[SUBJECT].matchups)
    shares: dict[tuple[str, str], list[Counter[float]]] = defaultdict(
        lambda: [Counter(), Counter()]
    )
    for (first, second, first_won, second_won), count in sorted(games.items()):
        shares[first, second][0][first_won] += count
        shares[second, first][1][second_won] += count
    census = player.censuses[SUBJECT]
    added = {census.names[role] for role in census.roles if role.author.pack.is_added}
    return [
        {
            "role": role,
            "rival": rival,
            "added": role in added,
            **_rate(seats[0] + seats[1]),
            "seats": list(map(_rate, seats)),
        }
        for (role, rival), seats in sorted(shares.items())
    ]


def _rate(shares: Counter[float]) -> Data:
    won = sum(share * count for share, count in sorted(shares.items()))
    return rate_of(Rate(shares.total(), won, shares.total()))
