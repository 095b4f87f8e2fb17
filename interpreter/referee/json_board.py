"""The board as JSON data. See docs/api.md."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, assert_never

from interpreter.referee.json_text import spans
from interpreter.runtime import Cards, Counter, Note, Part, Piece, Section, Token


def section(one: Section) -> dict[str, Any]:
    rows = [
        {
            "label": spans(row.label),
            "is_above": row.is_above,
            "cells": [{"parts": _parts(cell.parts), "style": cell.style} for cell in row.cells],
        }
        for row in one.rows
    ]
    return {
        "title": spans(one.title),
        "owner": one.owner,
        "secrecy": one.secrecy,
        "layout": one.layout,
        "brief": list(map(spans, one.brief)),
        "parts": _parts(one.parts),
        "places": list(map(_piece, one.places)),
        "group": one.group,
        "group_label": spans(one.group_label),
        "headings": list(map(spans, one.headings)),
        "rows": rows,
    }


def _parts(parts: Iterable[Part]) -> list[dict[str, Any]]:
    return [{"label": spans(part.label), **_details(part)} for part in parts]


def _details(part: Part) -> dict[str, Any]:
    match part:
        case Note():
            return {"type": "note", "text": spans(part.text)}
        case Token():
            return {"type": "token", "owner": part.owner, "style": part.style}
        case Counter():
            numbers = {"value": str(part.value), "limit": str(part.limit)}
            return {"type": "counter", **numbers, "style": part.style}
        case Cards():
            return {
                "type": "cards",
                "layout": part.layout,
                "pieces": list(map(_piece, part.pieces)),
                "face_down": part.face_down,
                "total": part.total,
                "is_top_hidden": part.is_top_hidden,
                "back": part.back,
            }
    assert_never(part)


def _piece(piece: Piece) -> dict[str, Any]:
    return {
        "name": str(piece.name),
        "id": piece.id,
        "face": piece.face,
        "reverse": piece.reverse,
        "text": spans(piece.text),
        "parts": _parts(piece.parts),
        "style": piece.style,
    }
