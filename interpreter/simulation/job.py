"""What to simulate, as plain data that can be sent to any worker."""

from hashlib import sha256

from attrs import frozen

from interpreter import limits
from interpreter.project.bundle import Bundle

# Each seed is played under every arm: the rules in question, then those they are compared with.
SUBJECT, BASELINE = 0, 1


@frozen
class Job:
    """`bots` has a name for each seat. `keep` is how many games to save for each sort of mishap.

    With `tuned`, the name of a thing, each arm has that thing at another value, and the last has
    it as it is.
    """

    arms: tuple[Bundle, ...]
    games: int
    players: int
    seed: int
    bots: tuple[str, ...]
    cast: tuple[str | None, ...] = ()
    turn_cap: int = limits.BOT_TURNS
    keep: int = 20
    tuned: str = ""

    def seed_of(self, number: int, attempt: int = 0) -> int:
        """Hashed, so that runs with neighbouring seeds share no games."""
        name = f"{self.seed:x}/{number}" + "+" * attempt
        return int.from_bytes(sha256(name.encode()).digest()[:6], "big")

    def trial_seed(self, number: int, attempt: int = 0) -> int:
        return self.seed_of(-1 - number, attempt)

    def bot_seeds(self, seed: int) -> list[int]:
        """By seat. None is the game's own seed, or a bot's dice would be the game's."""
        return [seed + ((seat + 1) << 48) for seat in range(self.players)]
