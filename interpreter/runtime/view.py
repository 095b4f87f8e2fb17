"""All that one seat may know."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from attrs import frozen

from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import FIRST_SEAT, GAME, HIDDEN, NOTHING
from interpreter.runtime.flow import veiling
from interpreter.runtime.questions.decision import Decision
from interpreter.runtime.secrets import masking
from interpreter.runtime.standings import Standings, standings_of
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.log import Cause, PrivateMoment, Said, read_log
from interpreter.runtime.text.board import draw
from interpreter.runtime.text.board.panels import Panel, as_panels
from interpreter.runtime.text.board.sections import Section
from interpreter.runtime.text.contents import Contents
from interpreter.runtime.text.log_lines import Line as Line
from interpreter.runtime.text.log_lines import LogCache, is_private, worded
from interpreter.runtime.text.thing_ids import ThingIds
from interpreter.runtime.text.wording import Page, Phrase, Reader, Voice
from interpreter.runtime.vm import fault_reports


@frozen
class Mark:
    """A private moment. `line` counts the lines of the reader's log before it."""

    seat: int
    line: int
    cause: Cause


@frozen
class Sighting:
    """A thing that this seat sees and some other does not: its name as declared, and its place."""

    name: str
    holder: Phrase
    zone: Phrase


class View:
    """A snapshot for one seat, or for an onlooker when `seat` is None.

    `decision` is set only if the question is this seat's own.
    """

    def __init__(
        self,
        state: State,
        seat: int | None,
        voice: Voice,
        decision: Decision | None,
        logs: LogCache | None = None,
    ) -> None:
        self._state, self.seat, self.voice, self.decision = state, seat, voice, decision
        self._log_state, self._logs = state, logs or LogCache()
        self._everyone = visibility.mask_of_all(state, state.players)
        self._observers = self._everyone if seat is None else 1 << seat
        self._player = NOTHING if seat is None else state.players[seat]
        self.players, self.turn = len(state.players), state.turn_number
        self.active = state.active - FIRST_SEAT if state.active else None
        self.is_over = state.question is None
        self.winners = winners_of(state)

    @cached_property
    def _masked(self) -> State:
        with fault_reports.Reading(self._state):
            return masking.masked(self._state, self._observers)

    @cached_property
    def _read(self) -> Reader:
        return Reader(self._masked, self.voice, lambda subject: True, ThingIds(self._masked, None))

    @cached_property
    def standings(self) -> Standings:
        """The final scores and places, and whether the win is a tie."""
        return standings_of(self._state)

    @cached_property
    def names(self) -> tuple[Phrase, ...]:
        """What each seat is called."""
        return tuple(map(Reader.now(self._state, self.voice, self._observers), self._state.players))

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """The board as cards, places, counters and tokens."""
        with fault_reports.Reading(self._state), fault_reports.Reading(self._masked):
            return draw(self._state, self._masked, self._player, self._read)

    @cached_property
    def board(self) -> tuple[Panel, ...]:
        """The same, as tables of text."""
        return as_panels(self.sections, self.voice)

    @cached_property
    def status(self) -> Phrase:
        """The game's one line about this seat."""
        with fault_reports.Reading(self._masked):
            return self._read(
                veiling.shown_field(self._masked, "status", self._player, self._observers)
            )

    @cached_property
    def rules_text(self) -> Phrase:
        """The game's own account of how it is played."""
        with fault_reports.Reading(self._masked):
            return self._read(self._masked.compiled.value("text").of(self._masked, GAME))

    @cached_property
    def reasons(self) -> dict[int, Phrase]:
        """Why each winner won, where the goal says."""
        read = Reader.now(self._state, self.voice, self._observers)
        reasons = self._state.ending.reasons if self._state.ending else ()
        with fault_reports.Reading(self._state):
            return {player - FIRST_SEAT: read(reason) for player, reason in reasons}

    @cached_property
    def _entries(self) -> list[tuple[Said | PrivateMoment, int]]:
        return read_log(self._state.log, self._observers)

    def take_log_from(self, later: View, until: int) -> None:
        """Have the log run to the private moment of that number, in a later view of this seat's.

        The board stays as it is. Call it before anything is read.
        """
        moments = [at for at, (one, _) in enumerate(later._entries) if type(one) is PrivateMoment]
        self._entries, self._log_state = later._entries[: moments[until]], later._state

    @cached_property
    def log_length(self) -> int:
        """Quicker than `len(log)`."""
        return sum(isinstance(entry, Said) for entry, _ in self._entries)

    def log_since(self, start: int) -> tuple[Line, ...]:
        """The log from its line number `start`, which is quicker than slicing `log`."""
        return tuple(worded(self._log_state, self.voice, self._entries, Page(), start))

    @cached_property
    def private_lines(self) -> tuple[Line, ...]:
        """Quicker than picking them out of `log`."""
        said = [(entry, observers) for entry, observers in self._entries if isinstance(entry, Said)]
        own = [one for one in said if is_private(*one, self._everyone)]
        return tuple(worded(self._log_state, self.voice, own, Page()))

    @cached_property
    def log(self) -> tuple[Line, ...]:
        if self._log_state is not self._state:
            return self.log_since(0)
        return self._logs.lines(self._state, self.voice, self._observers)

    @cached_property
    def private_moments(self) -> tuple[int, ...]:
        """The seat of each private moment so far. They are the same in every view."""
        moments = [entry for entry, _ in self._entries if isinstance(entry, PrivateMoment)]
        return tuple(moment.player - FIRST_SEAT for moment in moments)

    @cached_property
    def private_marks(self) -> tuple[Mark, ...]:
        """`private_moments`, in full."""
        found, lines = [], 0
        for entry, _ in self._entries:
            if isinstance(entry, PrivateMoment):
                found.append(Mark(entry.player - FIRST_SEAT, lines, entry.cause))
            else:
                lines += 1
        return tuple(found)

    @cached_property
    def sightings(self) -> tuple[Sighting, ...]:
        """What this seat sees in zones that are not open to all."""
        state, found = self._masked, []
        with fault_reports.Reading(self._state):
            closed = visibility.hidden_zones(self._state, self._everyone)
        for column, holder, _ in closed:
            where = self._read(holder)
            zone = self._read(state.compiled.layout.fields[column].name)
            for item in state.columns[column][holder]:
                if item is not HIDDEN:
                    found.append(Sighting(state.columns[MODEL][item].name, where, zone))
        return tuple(found)

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON data. A hidden thing is "?". See docs/api.md."""
        contents = Contents(self._masked, self._read)
        return {
            "seat": self.seat,
            "turn": self.turn,
            "active": self.active,
            "over": self.is_over,
            "winners": list(self.winners),
            "reasons": [str(self.reasons.get(seat, "")) for seat in self.winners],
            "standings": self.standings._asdict(),
            "status": str(self.status),
            "game": contents.whole(GAME),
            "players": [contents.whole(player) for player in self._state.players],
            "board": [_panel_to_dict(panel) for panel in self.board],
            "log": [str(line.text) for line in self.log],
            "decision": self.decision.to_dict() if self.decision else None,
        }


def _panel_to_dict(panel: Panel) -> dict[str, Any]:
    rows = [
        [{"lines": list(map(str, cell.lines)), "style": cell.style} for cell in row]
        for row in panel.rows
    ]
    return {"title": str(panel.title), "headings": list(map(str, panel.headings)), "rows": rows}


def winners_of(state: State) -> list[int]:
    winners = state.columns[state.compiled.layout.winners][GAME]
    return [player - FIRST_SEAT for player in winners]
