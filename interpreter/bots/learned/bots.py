"""The bots that play by weights if there are any. It loads NumPy only when there are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.bots.bot import Bot, Situation
from interpreter.bots.learned.file_format import header_for
from interpreter.project.bundle import WeightsFile
from interpreter.project.discovery import weights_for
from interpreter.runtime import Rules

if TYPE_CHECKING:
    from interpreter.bots.learned.network import Network


class LearnedBot:
    """With no `file`, it takes the rules' own weights if they are proven, or else is `plain`."""

    def __init__(self, seed: int, plain: Bot, budget: int = 0, file: WeightsFile | None = None):
        self._seed, self._plain, self._budget, self._file = seed, plain, budget, file
        self._player: Bot | None = None
        self._made_for: tuple[Rules, int] | None = None

    def network(self, rules: Rules) -> Network | None:
        """Raises UsageError if the weights are damaged, or are another game's."""
        file = self._file or weights_for(rules.bundle)
        if file is None or not (self._file or header_for(rules.title, file).proven):
            return None
        from interpreter.bots.learned.finding import network_for

        return network_for(rules, file)

    def choose(self, situation: Situation) -> int:
        # An author can reload the rules in mid-game.
        if self._player is None or self._made_for != (situation.rules, situation.seat):
            self._player = self._new_player(situation)
            self._made_for = situation.rules, situation.seat
        return self._player.choose(situation)

    def _new_player(self, situation: Situation) -> Bot:
        if (network := self.network(situation.rules)) is None:
            return self._plain
        from interpreter.bots.learned.player import Player

        return Player(situation, self._seed, network, self._plain, self._budget)
