"""What every process of one server knows: its key, its address and its defaults."""

from __future__ import annotations

import hmac
import os
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from attrs import field, frozen

from interpreter import CardwrightError
from interpreter.bots import DEFAULT_OPPONENT
from interpreter.errors import OverwriteError
from interpreter.files import create_file
from interpreter.project.bundle import Bundle
from repl import available
from repl.table.language import Language, language_named, languages

_KEY_BYTES: Final = 32
_TOKEN_BYTES: Final = 16


@frozen
class Site:
    """`url` is the page's address as guests reach it. `folder` holds the key and the tables.

    `bot` plays wherever the host picks no other. `pace` is the page's, in seconds.
    """

    folder: Path
    key: bytes = field(repr=False)
    url: str
    is_local: bool = True
    bot: str = DEFAULT_OPPONENT
    pace: float | None = None

    def token(self, *purpose: str) -> str:
        """No token is stored: each is worked out from the key, and from what it is for."""
        digest = hmac.digest(self.key, "\0".join(purpose).encode(), "sha256")
        return urlsafe_b64encode(digest[:_TOKEN_BYTES]).decode().rstrip("=")

    def link(self, **fragment: str) -> str:
        """A browser sends no fragment to a server, or in a referrer."""
        return f"{self.url}#{'&'.join(f'{name}={value}' for name, value in fragment.items())}"

    def bots(self, language: Language) -> dict[str, str]:
        """Those that a page may name, with a few words on each."""
        return {bot_id(self.bot): "", **available.bots(language)}

    def bot_named(self, name: str) -> str:
        return self.bot if name == bot_id(self.bot) else name

    def describe_bots(self, language: Language) -> dict[str, Any]:
        listed = [{"id": name, "summary": words} for name, words in self.bots(language).items()]
        return {"bots": listed, "default_bot": bot_id(self.bot)}


def bot_id(name: str) -> str:
    """Without what follows a colon, which can be a path on the host's computer."""
    return name.partition(":")[0].strip().casefold()


def is_among(token: str, given: Iterable[str]) -> bool:
    return any(one.isascii() and hmac.compare_digest(token, one) for one in given)


def language_or(code: str | None, bundle: Bundle | None, fallback: Language) -> Language:
    """A browser can ask for any language at all."""
    with suppress(CardwrightError):
        return language_named(code, bundle) if code else fallback
    with suppress(CardwrightError):
        return language_named((code or "").partition("-")[0], bundle)
    return fallback


def describe_languages(bundle: Bundle | None) -> list[dict[str, str]]:
    known = languages(bundle).values()
    return [
        {"code": one.code, "name": one.t("English") if _names_itself(one) else one.code}
        for one in known
    ]


def _names_itself(language: Language) -> bool:
    return language.code == "en" or "English" in language.translations


def private_key(folder: Path) -> bytes:
    """Made on first use. Deleting it ends every link."""
    path = folder / "key"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.path.lexists(path):
        with suppress(OverwriteError):  # another server has just made it
            create_file(path, secrets.token_bytes(_KEY_BYTES), private=True)
    advice = "or delete it, which ends the links of all open tables."
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise CardwrightError(
            f"Other users can open the server's key, {path}.\n"
            f"Make it private with chmod 600, {advice}"
        )
    if len(key := path.read_bytes()) != _KEY_BYTES:
        raise CardwrightError(f"The server's key, {path}, is damaged.\nRestore it, {advice}")
    return key
