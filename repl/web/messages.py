"""The messages of both sockets: reading a request, and wording its reply or its error."""

from __future__ import annotations

import json
import os
import sys
import traceback
from enum import IntEnum
from typing import Any, TypeAlias, TypeVar

from interpreter import CardwrightError, PlayError, UsageError
from interpreter.referee import StaleAnswerError
from interpreter.referee.update import without_folders
from repl import terminal

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")


class Close(IntEnum):
    """Why a socket is closed."""

    FAULT = 1011
    FULL = 1013
    NO_ENTRY = 4401
    NO_TABLE = 4404
    TOO_SLOW = 4408
    TOO_MANY_TABS = 4409
    UNOPENABLE = 4422
    TOO_FAST = 4429


class BadMessageError(UsageError):
    """No page of ours would have sent it."""


class Request:
    """A message from a browser. Each field is checked as it is read."""

    def __init__(self, text: str) -> None:
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            data = None
        self._data: Json = data if isinstance(data, dict) else {}
        number, kind = self._data.get("id"), self._data.get("type")
        self.id = number if type(number) is int else None
        self.type = kind if isinstance(kind, str) else ""

    def has(self, name: str) -> bool:
        return name in self._data

    def holds(self, name: str, value: str) -> bool:
        return self._data.get(name) == value

    def get(self, name: str, sort: type[T]) -> T:
        value = self._data.get(name)
        if type(value) is not sort:
            raise BadMessageError(f'"{name}" is missing, or of the wrong type.')
        return value

    def optional(self, name: str, sort: type[T]) -> T | None:
        return None if self._data.get(name) is None else self.get(name, sort)

    def texts(self, name: str) -> list[str]:
        listed = self.optional(name, list) or []
        if not all(isinstance(one, str) for one in listed):
            raise BadMessageError(f'"{name}" is a list of texts.')
        return listed

    def reply(self, result: Json | None) -> Json | None:
        return None if self.id is None else {"type": "reply", "id": self.id, **(result or {})}

    def error(self, error: Exception, seat: int | None = None) -> Json:
        return error_message(error, seat, self.id)


def error_message(error: Exception, seat: int | None = None, request: int | None = None) -> Json:
    codes = {BadMessageError: "bad", StaleAnswerError: "stale", UsageError: "refused"}
    code = next((code for sort, code in codes.items() if isinstance(error, sort)), "failed")
    return {"type": "error", "id": request, "code": code, "message": failure(error, seat)}


def failure(error: Exception, seat: int | None) -> str:
    """As much as that seat may read."""
    if isinstance(error, PlayError):
        return without_folders(error.for_seat(seat))
    if isinstance(error, CardwrightError):
        return str(error)
    # Its details could hold a secret.
    message = f"Cardwright has a fault of its own ({type(error).__name__})."
    terminal.show(message, "bad", sys.stderr)
    if os.environ.get("CARDWRIGHT_DEBUG"):
        traceback.print_exception(error)
    return message


def encoded(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"), check_circular=False)
