"""When a quiet offer is worth a thought. They come at every pause, and most are declined."""


class QuietOffers:
    """One seat's. It considers an offer once in each of its own turns, and when it changes."""

    def __init__(self) -> None:
        self._turn, self._counts = -1, set[int]()

    def is_due(self, turn: int, is_own_turn: bool, count: int) -> bool:
        if is_own_turn and turn != self._turn:
            self._turn, self._counts = turn, set()
        return count not in self._counts

    def decline(self, count: int) -> None:
        self._counts.add(count)
