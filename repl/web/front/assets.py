"""The page's own files and words, compressed once."""

from __future__ import annotations

import gzip
import json
import os
import re
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from repl.table.language import languages

STATIC: Final = Path(__file__).parents[1] / "static"
# Not from `mimetypes`, which takes them from the registry on Windows.
_TYPES: Final = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_IMPORT: Final = re.compile(rb'@import "([\w.-]+)";')
_COMMENT_LINES: Final = re.compile(rb"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/\r?$)", re.MULTILINE)
# A picture that is opened on its own can still run nothing, and reach nothing.
_PICTURE_POLICY: Final = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
)


class Asset(NamedTuple):
    zipped: bytes
    media_type: str

    @classmethod
    def of(cls, data: bytes, suffix: str) -> Asset:
        return cls.zipped_as(gzip.compress(data, 6, mtime=0), suffix)

    @classmethod
    def zipped_as(cls, zipped: bytes, suffix: str) -> Asset:
        return cls(zipped, _TYPES[suffix])

    @classmethod
    def of_json(cls, data: object) -> Asset:
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        return cls.of(text.encode(errors="replace"), ".json")


def response(request: Request, asset: Asset | None, *, is_lasting: bool = False) -> Response:
    """Unless it `is_lasting`, a browser asks each time whether it has changed."""
    if asset is None:
        return Response("There is no such file.", 404, media_type="text/plain")
    tag = f'W/"{sha256(asset.zipped).hexdigest()[:20]}"'
    caching = "private, max-age=86400, immutable" if is_lasting else "no-cache"
    headers = {"etag": tag, "cache-control": caching, "vary": "accept-encoding"}
    if asset.media_type == _TYPES[".svg"]:
        headers["content-security-policy"] = _PICTURE_POLICY
    if request.headers.get("if-none-match") == tag:
        return Response(None, 304, headers)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(asset.zipped), 200, headers, asset.media_type)
    return Response(asset.zipped, 200, {**headers, "content-encoding": "gzip"}, asset.media_type)


def static(name: str) -> Asset | None:
    """Each part of the name must be in its folder's listing, so none can lead elsewhere."""
    path = STATIC
    with suppress(OSError):
        for part in name.split("/"):
            if part not in os.listdir(path):
                return None
            path /= part
        return _compressed(_contents(path), path.suffix) if path.suffix in _TYPES else None
    return None


def _contents(path: Path) -> bytes:
    """A style sheet comes with its imports. A script loses its comments, but no line moves."""
    data = path.read_bytes()
    if path.suffix == ".css":
        return _IMPORT.sub(lambda found: _contents(path.with_name(found[1].decode())), data)
    if path.suffix == ".js" and path.parent.name != "vendor":
        return _COMMENT_LINES.sub(lambda found: b"\n" * found[0].count(b"\n"), data)
    return data


_compressed: Final = lru_cache(maxsize=256)(Asset.of)


@lru_cache(maxsize=16)
def strings(code: str) -> Asset | None:
    """Those that the page has in quotes. Most are the terminal's alone."""
    if (language := languages(None).get(code)) is None:
        return None
    page = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    translations = language.translations.items()
    return Asset.of_json({text: said for text, said in translations if f'"{text}"' in page})


def font(name: str) -> Asset | None:
    """For the worker that draws, which has the libraries for it loaded."""
    from repl.web.looks import page_font

    data = page_font(name)
    return None if data is None else Asset.of(data, ".ttf")
