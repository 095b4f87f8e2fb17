"""Which earlier import each card came with, so that one sheet takes out no card of another's."""

from collections import Counter, defaultdict
from itertools import count

from interpreter.program.model import Definition
from repl.importing.destination import Imported
from repl.importing.entries import Entry


class History:
    """A sheet is known again by its cards, whatever it or its file is now called."""

    def __init__(self, record: dict[str, Imported], entries: list[Entry]) -> None:
        self._record, self._entries = dict(record), entries
        sizes = Counter(one.sheet for one in record.values())
        votes: dict[str, Counter[int]] = defaultdict(Counter)
        for entry in entries:
            before = self._before(entry)
            votes[entry.place.sheet].update([before.sheet] if before else [])
        fresh = count(max(sizes, default=0) + 1)
        self._numbers = {
            name: max(found, key=found.__getitem__) if found else next(fresh)
            for name, found in votes.items()
        }
        # An exported sheet holds the cards of every import, and those written by hand.
        present = sum(votes.values(), Counter[int]())
        self._in_hand = {one for one in present if 2 * present[one] > sizes[one]}
        self._in_hand.update(self._numbers.values())
        self._for_others = next(fresh)

    def _before(self, entry: Entry) -> Imported | None:
        return self._record.get(entry.known.name) if entry.known else None

    def sheet_of(self, entry: Entry) -> int:
        before, number = self._before(entry), self._numbers[entry.place.sheet]
        if before is None:
            return self._for_others if entry.known else number
        return before.sheet if before.sheet in self._in_hand else number

    def missing(self, things: list[Definition]) -> list[str]:
        """Those that have left their sheet. A list of cards says nothing about a board."""
        listed = {entry.known for entry in self._entries}
        sorts = {kind.chain()[:2][-1] for kind in {entry.kind for entry in self._entries}}
        return [
            thing.name
            for thing in things
            if thing not in listed
            and (before := self._record.get(thing.name))
            and before.sheet in self._in_hand
            and (before.digest or not sorts.isdisjoint(thing.kind.lineage))
        ]
