"""The host's key, and the seats' codes that are made from it."""

from __future__ import annotations

import hmac
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Final

import asyncssh

from interpreter import CardwrightError
from interpreter.errors import OverwriteError
from interpreter.files import create_file
from interpreter.spelling import fold

# Nothing that is easily misread: no 0, 1, i, l or o.
_ALPHABET: Final = "23456789abcdefghjkmnpqrstuvwxyz"
_LENGTH: Final = 16


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on first use. It is never replaced, since every guest's `ssh` remembers it."""
    if not os.path.lexists(path):
        _create(path)
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise CardwrightError(
            f"Other users can open the host key, {path}.\n"
            "Make it private with chmod 600, or delete it to get a new one."
        )
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise CardwrightError(
            f"The host key, {path}, is damaged. Restore it, or delete it to get a new one."
        ) from None


def _create(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    key = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    # Of two tables opened at once, the first to get here gives its key to both.
    with suppress(OverwriteError):
        create_file(path, key, private=True)


class Codes:
    """A seat's code comes from the host's key and the seat's salt, so a save can carry the salts:
    they open nothing without the key. A seat that has never had a guest has no salt.
    """

    def __init__(self, key: asyncssh.SSHKey, players: int, saved: object = None) -> None:
        self._secret, self.fingerprint = key.encode_ssh_private(), key.get_fingerprint()
        kept = saved if isinstance(saved, list) and len(saved) == players else [None] * players
        self.salts = [salt if isinstance(salt, str) and salt.isascii() else None for salt in kept]

    def renew(self, seat: int) -> None:
        self.salts[seat] = secrets.token_hex(16)

    def of(self, seat: int) -> str | None:
        if self.salts[seat] is None:
            return None
        message = f"seat {seat} {self.salts[seat]}".encode()
        number = int.from_bytes(hmac.digest(self._secret, message, "sha256"))
        base = len(_ALPHABET)
        letters = "".join(_ALPHABET[number // base**place % base] for place in range(_LENGTH))
        return "-".join(re.findall("....", letters))

    def seat_for(self, typed: str) -> int | None:
        """Case, spaces, dashes and full-width letters make no difference."""
        given = _bare(typed[: _LENGTH * 10])
        for seat in range(len(self.salts)):
            if (code := self.of(seat)) and hmac.compare_digest(_bare(code), given):
                return seat
        return None


def _bare(code: str) -> bytes:
    return fold(code).encode()
