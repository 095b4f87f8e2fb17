"""What the host's terminal shows: the links, and a QR code for the guests."""

from __future__ import annotations

import sys
from contextlib import suppress
from itertools import zip_longest
from typing import Final

import segno

from repl import terminal
from repl.table.language import Language
from repl.web.front.lobby import Lobby
from repl.web.records import Record

_BLOCKS: Final = "█▀▄ "  # light on dark, by whether the upper and lower squares are dark
_WHITE_ON_BLACK: Final = "\x1b[97;40m{}\x1b[0m"


def show(lobby: Lobby, table: Record | None, language: Language, *, has_picture: bool) -> None:
    site, t = lobby.site, language.t
    links = {t("Your lobby. Keep this link to yourself:"): site.link(k=lobby.host_token)}
    guests = site.link(k=lobby.guest_token)
    if table is not None:
        own = site.link(t=table.id, k=table.token(site, "host"))
        links[t("Your table. Keep this one too:")] = own
        guests = site.link(t=table.id, k=table.token(site, "invite"))
    if table is not None or not site.is_local:
        links[t("For your guests:")] = guests
    for label, link in links.items():
        terminal.show(label)
        terminal.show(f"  {link}", "strong")
    if site.is_local:
        advice = t("Only this computer can join. For your network, add: --listen 0.0.0.0")
        terminal.show(advice, "warning")
    elif has_picture:
        with suppress(UnicodeEncodeError):
            _BLOCKS.encode(sys.stdout.encoding)
            for line in _qr_lines(guests):
                print(_WHITE_ON_BLACK.format(line) if terminal.has_colour(sys.stdout) else line)
    terminal.show(
        t("Ctrl-C stops the server. Its tables carry on when you start it again."), "faint"
    )
    sys.stdout.flush()


def _qr_lines(link: str) -> list[str]:
    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return [
        "".join(_BLOCKS[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in pairs
    ]
