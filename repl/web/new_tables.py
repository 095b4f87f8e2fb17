"""Making a table: a save and a record, which any process can then load.

The lobby has a worker do it, since checking a stranger's rules can take long.
"""

from __future__ import annotations

import json
import time
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from interpreter import Rules, UsageError
from interpreter.files import absolute
from interpreter.project import discovery
from interpreter.project.bundle import Bundle
from interpreter.referee import Autosave, Table
from repl.table import opening
from repl.table.catalogue import catalogue
from repl.table.dealing import NewGame, deal, roles_are_open
from repl.table.input.guests import checked_name
from repl.table.language import ENGLISH, languages
from repl.web import limits, records
from repl.web.messages import BadMessageError, Json, Request
from repl.web.records import Record
from repl.web.shelf import Shelf, save_picked
from repl.web.site import Site, describe_languages, language_or

_checked = lru_cache(maxsize=2)(Rules.from_bundle)


def _rules(shelf: Shelf, asked: Request) -> Rules:
    names = asked.get("game", str), asked.texts("packs"), asked.texts("variants")
    return _checked(shelf.bundle(*names))


def describe(shelf: Shelf, asked: Request, code: str) -> Json:
    rules = _rules(shelf, asked)
    language, (fewest, usual, most) = language_or(code, rules.bundle, ENGLISH), rules.players
    roles = rules.roles if rules.roles and roles_are_open(rules, usual) else ()
    cards = [card for one in roles for card in catalogue(rules, language).get(one.name, ())]
    texts = {card.definition: card.text for card in cards}
    return {
        "players": {"fewest": fewest, "usual": usual, "most": most},
        "roles": [
            {"id": rules.full_name(one), "name": language.t(one.name), "text": texts.get(one, "")}
            for one in roles
        ],
        "takes_first": rules.takes_first,
        "has_guide": bool(rules.program.verbs.named("show_guide")),
        "languages": describe_languages(rules.bundle),
    }


def create(site: Site, shelf: Shelf, asked: Request, code: str) -> Json:
    name, is_brisk = asked.optional("name", str), bool(asked.optional("brisk", bool))
    if asked.has("save"):
        record = resume(site, save_picked(asked.get("save", str)), name, is_brisk=is_brisk)
    else:
        rules = _rules(shelf, asked)
        table = deal(rules, _new_game(site, rules, asked, code), Autosave())
        record = register(site, table, name, is_brisk=is_brisk)
    return {"table": record.id, "token": record.token(site, "host")}


def _new_game(site: Site, rules: Rules, asked: Request, code: str) -> NewGame:
    bots = asked.texts("bots") or [*filter(None, [asked.optional("bot", str)])]
    if not set(bots) <= set(site.bots(ENGLISH)):
        raise BadMessageError("There is no such bot.")
    first = "random" if asked.holds("first", "random") else asked.optional("first", int)
    humans, cast = asked.optional("humans", int), asked.texts("cast")
    return NewGame(
        players=asked.optional("players", int),
        humans=1 if humans is None else humans,
        cast=cast if any(cast) else None,
        first=str(first + 1) if isinstance(first, int) else first,
        guide=bool(asked.optional("guide", bool) and rules.program.verbs.named("show_guide")),
        bot=list(map(site.bot_named, bots)) or [site.bot],
        lang=language_or(asked.optional("lang", str) or code, rules.bundle, ENGLISH).code,
    )


def resume(
    site: Site, path: Path, host: str | None, code: str | None = None, *, is_brisk: bool
) -> Record:
    """A save that is open at a table already leads to that table."""
    for record in records.read_all(site):
        if Path(record.save).resolve() == path.resolve():
            return record
    table, language = opening.reopen(path, code)
    if table.game.rules.sandbox:
        raise UsageError("A sandbox game cannot be hosted.")
    record = register(site, table, host, is_brisk=is_brisk, is_resumed=True)
    if salvage := table.game.salvage:
        record.notice = opening.salvage_notice(salvage, language)
        records.write(site, record)
    return record


def register(
    site: Site, table: Table, host: str | None, *, is_brisk: bool, is_resumed: bool = False
) -> Record:
    """`host` is what to call the host, if they take a seat. It can be empty."""
    game, table_id = table.game, records.new_id()
    bundle = game.rules.bundle
    record = Record(table_id, "", time.time(), is_brisk=is_brisk, salts=[None] * game.players)
    if host is not None and (seat := _seat_host(table, host.strip(), is_resumed)) is not None:
        record.host_seat = seat
        record.renew(seat)
    _make_room(site)
    table.save()
    if table.save_error is not None:
        raise table.save_error
    assert table.autosave is not None and table.autosave.path is not None
    record.save = str(absolute(table.autosave.path))
    record.titles = {code: one.t(game.rules.title) for code, one in languages(bundle).items()}
    record.folders = [] if is_resumed else [str(absolute(one.location)) for one in bundle.folders]
    record.looks = site.token("looks", _looks_of(bundle, record))
    record.names = [*table.seating.names, *[""] * game.players][: game.players]
    record.free = sum(record.salts[seat] is None for seat in table.seating.humans)
    record.phase = "over" if game.decision is None else "waiting" if record.free else "playing"
    records.write(site, record)
    return record


def _seat_host(table: Table, name: str, is_resumed: bool) -> int | None:
    """The seat that has their name, or else the first person's. A save's names are kept."""
    names = dict(enumerate(table.seating.names))
    humans = table.seating.humans
    own = [seat for seat in humans if name and names.get(seat, "").casefold() == name.casefold()]
    seat = next(iter(own or humans), None)
    if seat is None or own:
        return seat
    if is_resumed and len(humans) > 1 and any(names.get(one) for one in humans):
        return None  # a guess could show them a friend's secrets, so they pick
    if name and not names.get(seat):
        language = language_or(table.notes.get("language"), table.game.rules.bundle, ENGLISH)
        table.rename(seat, checked_name(name, names.values(), language))
    return seat


def _looks_of(bundle: Bundle, record: Record) -> str:
    """Tables share their drawings, unless the pictures on disk could have been edited."""
    shipped = absolute(discovery.shipped_rules())
    is_fixed = all(Path(folder).is_relative_to(shipped) for folder in record.folders)
    content = [bundle.to_dict(), record.folders, "" if is_fixed else record.id]
    return sha256(json.dumps(content).encode()).hexdigest()


def _make_room(site: Site) -> None:
    """At the limit, the oldest finished table makes way."""
    if len(records.stamp(site)) >= limits.TABLES:
        finished = [one for one in records.read_all(site) if one.phase == "over"]
        if not finished:
            raise UsageError(f"There are {limits.TABLES} tables already. Close one in the lobby.")
        records.remove(site, finished[-1].id)
