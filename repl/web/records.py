"""The file that keeps a table open across restarts, and the tokens that let people in.

The game itself is an ordinary save, which holds nothing of this, so it can go anywhere.
"""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from attrs import Factory, asdict, define, evolve, field, fields_dict
from attrs.validators import deep_iterable, instance_of, optional

from interpreter.files import replace_file
from repl.web.site import Site, is_among

_ID: Final = re.compile("[0-9a-f]{12}")


class Access(NamedTuple):
    """What a connection's tokens allow. With none of these, it can only watch."""

    seat: int | None = None
    is_host: bool = False
    is_invited: bool = False


def _list_of(*types: type) -> Any:
    return deep_iterable(instance_of(types), instance_of(list))


@define
class Record:
    """`salts` has one for each seat that a person has taken, from which its token is made.

    `folders` are where the rules' pictures are, and `looks` names their drawings. `titles`, by
    language, and `names`, `free` and `phase` repeat a little of the save, for the lobby.
    """

    id: str
    save: str = field(validator=instance_of(str))
    created: float = field(validator=instance_of((int, float)))
    titles: dict[str, str] = field(factory=dict, validator=instance_of(dict))
    notice: str = field(default="", validator=instance_of(str))
    looks: str = field(default="", validator=instance_of(str))
    salts: list[str | None] = field(factory=list, validator=_list_of(str, type(None)))
    host_seat: int | None = field(default=None, validator=optional(instance_of(int)))
    is_brisk: bool = False
    game_number: int = field(default=1, validator=instance_of(int))
    phase: str = "waiting"
    names: list[str] = field(factory=list, validator=_list_of(str))
    free: int = field(default=0, validator=instance_of(int))
    folders: list[str] = field(factory=list, validator=_list_of(str))
    chat: list[dict[str, Any]] = Factory(list)

    def copy(self) -> Record:
        """Only `salts` is ever changed in place."""
        return evolve(self, salts=list(self.salts))

    def token(self, site: Site, purpose: str) -> str:
        return site.token("table", self.id, purpose)

    def seat_token(self, site: Site, seat: int) -> str:
        return self.token(site, f"seat {seat} {self.salts[seat]}")

    def renew(self, seat: int) -> None:
        self.salts[seat] = secrets.token_hex(16)

    def access(self, site: Site, tokens: Sequence[str]) -> Access | None:
        """None if no token is good. A spectator's, if it comes first, hides the rest."""
        watch = self.token(site, "watch")
        if is_among(watch, tokens[:1]):
            return Access()
        is_host = is_among(self.token(site, "host"), tokens)
        owned = {self.seat_token(site, at): at for at, salt in enumerate(self.salts) if salt}
        seats = [at for given in tokens for own, at in owned.items() if is_among(own, [given])]
        seat = seats[0] if seats else self.host_seat if is_host else None
        is_invited = is_host or is_among(self.token(site, "invite"), tokens)
        if seat is None and not is_invited and not is_among(watch, tokens):
            return None
        return Access(seat, is_host, is_invited)


def new_id() -> str:
    return secrets.token_hex(6)


def _path(site: Site, table: str) -> Path:
    assert _ID.fullmatch(table)
    return site.folder / "tables" / f"{table}.json"


def read(site: Site, table: str) -> Record | None:
    """`table` can be anything that a stranger has sent. A damaged record counts as none."""
    if _ID.fullmatch(table):
        with suppress(OSError, ValueError, TypeError, AttributeError):
            data = {**json.loads(_path(site, table).read_bytes()), "id": table}
            return Record(**{name: data[name] for name in fields_dict(Record) if name in data})
    return None


def write(site: Site, record: Record) -> None:
    """Raises OSError."""
    path = _path(site, record.id)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    replace_file(path, json.dumps(asdict(record)).encode(), private=True)


def exists(site: Site, table: str) -> bool:
    return _path(site, table).exists()


def remove(site: Site, table: str) -> None:
    _path(site, table).unlink(missing_ok=True)


def stamp(site: Site) -> list[tuple[str, int]]:
    """It changes whenever any record does, and is quick to work out."""
    found = []
    for path in sorted((site.folder / "tables").glob("*.json")):
        with suppress(OSError):
            found.append((path.stem, path.stat().st_mtime_ns))
    return found


def read_all(site: Site) -> list[Record]:
    """Newest first."""
    found = filter(None, (read(site, table) for table, _ in stamp(site)))
    return sorted(found, key=lambda one: -one.created)
