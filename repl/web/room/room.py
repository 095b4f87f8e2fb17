"""A table, who is connected to it, and what each has been sent."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import segno
from attrs import define

from interpreter import CardwrightError, Game, UsageError, Voice
from interpreter.referee import Table, UndoPoint, Update
from interpreter.runtime import has_guide, has_told_nothing
from repl.table import opening
from repl.table.language import Language
from repl.table.replaying import Replay
from repl.web import records
from repl.web.messages import Close, Json, encoded, failure
from repl.web.records import Access, Record
from repl.web.room import chat
from repl.web.shared_rules import shared_rules
from repl.web.site import Site, bot_id, describe_languages


class Outgoing(NamedTuple):
    """A message for a connection, or the reason for closing it."""

    client: int
    content: str | Close


@define(eq=False)
class Client:
    """One connection. The last three are what it was last sent."""

    id: int
    tokens: list[str]
    access: Access
    language: Language
    room: Json | None = None
    chat_read: int | None = None
    update: Update | None = None

    @property
    def seat(self) -> int | None:
        return self.access.seat

    def start_afresh(self) -> None:
        self.room = self.chat_read = self.update = None


@define
class Vote:
    """`point` is where an undo would go. Play waits for it, so that it stays true."""

    about: Literal["undo", "rematch"]
    by: int
    number: int
    agreed: set[int]
    point: UndoPoint | None = None


class Room:
    """Change it, publish, and pass on the `outbox`. One thread at a time may use it."""

    def __init__(self, site: Site, record: Record) -> None:
        self.site, self.record, self._written = site, record, record.copy()
        table, self.language = self._load()
        self.clients: dict[int, Client] = {}
        self.outbox: list[Outgoing] = []
        self.votes_held = 0
        self.is_closed = False
        self._languages = describe_languages(table.game.rules.bundle)
        self._voices: dict[str, Voice] = {}
        self._record_error: OSError | None = None
        self.set_table(table)

    def _load(self) -> tuple[Table, Language]:
        path = Path(self.record.save)
        table, language = opening.reopen(path, load=lambda save: shared_rules(save.bundle))
        if len(self.record.salts) != table.game.players:
            raise UsageError("The table's save is now that of another game.")
        table.private_stops = not self.record.is_brisk
        return table, language

    def follow_save(self) -> None:
        """If the game has been carried on in a terminal, take it up from there."""
        autosave = self.table.autosave
        if autosave is None or not autosave.is_changed_elsewhere:
            return
        with suppress(CardwrightError):
            table, _ = self._load()
            if table.game.setup == self.table.game.setup:
                return self.set_table(table)
        self.table.save()  # to a new file

    def set_table(self, table: Table) -> None:
        self.table = table
        self.vote: Vote | None = None
        self.halt: Exception | None = None
        self.replay: Replay | None = None
        # For each seat, the game before each of its answers since it last learned anything.
        self.answered: dict[int, list[Game]] = {}
        for client in self.clients.values():
            client.update = None

    # Who is where

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in self.table.seating.humans if self.record.salts[seat] is None]

    @property
    def voters(self) -> list[int]:
        """Those yet to agree. An undo needs the absent too, and a rematch does not."""
        vote, here = self.vote, {client.seat for client in self.clients.values()}
        if vote is None:
            return []
        people = (seat for seat in self.table.seating.humans if self.record.salts[seat])
        owed = (seat for seat in people if seat not in vote.agreed)
        return [seat for seat in owed if vote.about == "undo" or seat in here]

    @property
    def condition(self) -> object:
        """All that playing on can change in what `publish_room` sends."""
        return self.record.phase, self.halt, self.table.save_error, self._record_error

    def name_of(self, seat: int | None) -> str:
        """Empty unless the seat has been given one."""
        return "" if seat is None else "".join(self.table.seating.names[seat : seat + 1])

    def rename(self, seat: int, name: str) -> None:
        """The whole log is sent again, since its old lines now have the new name."""
        if name != self.name_of(seat):
            self.table.rename(seat, name)
            for client in self.clients.values():
                client.update = None

    def check_access(self) -> None:
        """Call it when a token has been made or withdrawn."""
        for client in list(self.clients.values()):
            access = self.record.access(self.site, client.tokens)
            if access is None:
                self.dismiss(client, Close.NO_ENTRY)
            elif access != client.access:
                client.access, client.update = access, None

    def dismiss(self, client: Client, reason: Close) -> None:
        del self.clients[client.id]
        self.outbox.append(Outgoing(client.id, reason))

    def close(self) -> None:
        """For good. The save stays."""
        self.is_closed = True
        self.table.save_changes()
        records.remove(self.site, self.record.id)
        for client in list(self.clients.values()):
            self.dismiss(client, Close.NO_TABLE)

    # What each is told

    def send(self, client: Client, message: Json | None) -> None:
        if message is not None and client.id in self.clients:
            self.outbox.append(Outgoing(client.id, encoded(message)))

    def say(self, seat: int | None, said: str | Json) -> None:
        self.record.chat = chat.added(self.record.chat, seat, self.name_of(seat), said)

    def voice(self, client: Client) -> Voice:
        """Clients of one seat and language share their updates only if they share a voice."""
        language = client.language
        if language.code not in self._voices:
            self._voices[language.code] = language.voice()
        return self._voices[language.code]

    def update_for(self, client: Client) -> Update:
        cursor = client.update.cursor if client.update else None
        return self.table.updates(client.seat, cursor, self.voice(client))

    def publish_room(self) -> None:
        for client in self.clients.values():
            if (state := self._state(client)) != client.room:
                client.room = state
                self.send(client, state)
            self._publish_chat(client)

    def publish_updates(self) -> None:
        """Only news is sent: any other message would tell that a secret step had been taken."""
        for client in self.clients.values() if self.record.phase != "waiting" else ():
            self._publish_update(client)

    def _publish_chat(self, client: Client) -> None:
        read, lines = client.chat_read, self.record.chat
        client.chat_read = lines[-1]["number"] if lines else 0
        if read != client.chat_read:
            new = [
                chat.worded(one, client.language) for one in lines if one["number"] > (read or 0)
            ]
            self.send(client, {"type": "chat", "lines": new, "is_whole": read is None})

    def _publish_update(self, client: Client) -> None:
        update = self.update_for(client)
        if client.update is None or not update.same_as(client.update):
            self.send(
                client, {"type": "update", **update.to_dict(), "can_back": self.can_back(update)}
            )
        client.update = update

    def can_back(self, update: Update) -> bool:
        seat, question = update.view.seat, update.question
        if seat is None or question is None or question.is_stop or not self.answered.get(seat):
            return False
        return has_told_nothing(self.answered[seat][-1], self.table.game_seen_by(seat), seat)

    def _state(self, client: Client) -> Json:
        record, table, language, vote = self.record, self.table, client.language, self.vote
        seat, is_host, is_invited = client.access
        seated = [one.seat for one in self.clients.values()]
        free = self.free_seats
        return {
            "type": "room",
            "table": record.id,
            "title": language.t(table.game.rules.title),
            "phase": "halted" if self.halt else record.phase,
            "game_number": record.game_number,
            "lang": language.code,
            "languages": self._languages,
            "cards": f"t/{record.id}/cards/{record.looks}/{language.code}/index.json",
            "you": {
                "seat": seat,
                "is_host": is_host,
                "can_sit": is_invited and seat is None and bool(free),
                "can_chat": is_host or seat is not None,
                "guide": seat is not None and table.guide(seat),
                "stops": seat is not None and table.stops_at_offers(seat),
            },
            "seats": [
                {
                    "seat": at,
                    "name": self.name_of(at) or self.voice(client).seat_name(at),
                    "bot": bot and bot_id(bot),
                    "is_free": at in free,
                    "is_here": at in seated,
                }
                for at, bot in enumerate(table.seating.bots)
            ],
            "has_guide": has_guide(table.game),
            "spectators": seated.count(None),
            "links": dict(self._links(client)),
            "is_local": self.site.is_local,
            "pace": self.site.pace,
            **self.site.describe_bots(language),
            "vote": vote
            and {"about": vote.about, "by": vote.by, "waiting": self.voters, "number": vote.number},
            "notice": "\n".join(self._notices(client)),
        }

    def _links(self, client: Client) -> Iterator[tuple[str, str]]:
        site, record, links = self.site, self.record, {}
        if client.access.is_host or client.seat is not None:
            links["invite"] = site.link(t=record.id, k=record.token(site, "invite"))
            links["watch"] = site.link(t=record.id, w=record.token(site, "watch"))
        if client.seat is not None:
            links["seat"] = self.seat_link(client.seat)
        for name, link in links.items():
            yield from ((name, link), (f"{name}_qr", qr_code(link)))

    def seat_link(self, seat: int) -> str:
        return self.site.link(t=self.record.id, k=self.record.seat_token(self.site, seat))

    def _notices(self, client: Client) -> Iterator[str]:
        language = client.language
        if self.halt is not None:
            yield failure(self.halt, client.seat)
        if self.record.notice and self.record.game_number == 1:
            yield self.record.notice
        if salvage := self.table.game.salvage:
            yield opening.salvage_notice(salvage, language)
        if client.access.is_host and (error := self.table.save_error or self._record_error):
            yield f"{error} {language.t('The game is not being saved.')}"

    # Keeping

    def keep(self) -> None:
        """Write the record if it has changed. A table that was closed elsewhere stays closed."""
        record, autosave = self.record, self.table.autosave
        if autosave is not None and autosave.path is not None:
            record.save = str(autosave.path)
        record.names = [self.name_of(seat) for seat in range(len(record.salts))]
        record.free = len(self.free_seats)
        if self.is_closed or record == self._written:
            return
        if not records.exists(self.site, record.id):
            return self.close()
        try:
            records.write(self.site, record)
            self._written, self._record_error = record.copy(), None
        except OSError as error:
            self._record_error = error


@lru_cache(maxsize=1_000)
def qr_code(link: str) -> str:
    """Choosing the best mask would take most of the time, and any will scan."""
    code = segno.make_qr(link, error="m", mask=2)
    url: str = code.svg_data_uri(light="#fff", omitsize=True, svgclass=None, lineclass=None)
    return url
