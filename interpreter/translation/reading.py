"""From `translation` blocks to entries, and the mistakes that one file can show by itself."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from attrs import frozen

from interpreter.project.bundle import Bundle, is_test, is_translation
from interpreter.syntax import nodes, parse, source_from_text
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.scanner import scan_row
from interpreter.syntax.source import Span
from interpreter.translation.phrasebook import BLANK, Entry, Phrasebook, plain

_CODE: Final = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}")
_HEADING: Final = re.compile(r"^translation\b.{0,200}", re.MULTILINE)
_WIDE_BRACES: Final = re.compile(r"｛([^｛｝{}]*)｝")
CODE_HINT: Final = 'A code is like "fr", "pt-BR" or "zh-TW".'


@frozen
class Block:
    """One `translation "code":` with its lines. An entry with no parts is still to be written."""

    code: str
    span: Span
    entries: tuple[Entry, ...]


@frozen
class TranslationFile:
    """A file that holds translations. It `stands_alone` if it is in a `lang` folder."""

    path: str
    text: str
    stands_alone: bool = True

    @property
    def codes(self) -> list[str]:
        """Known without parsing, so that a game in English does not wait for other languages."""
        rows = (scan_row(line, 1).tokens for line in _HEADING.findall(self.text))
        named = (row[1].text[1:-1] for row in rows if row[1:] and row[1].kind == "STRING")
        return list(filter(None, map(language_code, named)))

    @property
    def blocks(self) -> tuple[Block, ...]:
        return _read(self)[0]

    @property
    def problems(self) -> tuple[Diagnostic, ...]:
        return _read(self)[1]


def language_code(typed: str) -> str | None:
    """Its usual spelling, or None if it is no language's code."""
    code = plain(typed).strip().casefold().replace("_", "-")
    if not _CODE.fullmatch(code):
        return None
    language, *rest = code.split("-")
    return "-".join([language, *(one.upper() if len(one) == 2 else one.title() for one in rest)])


def translation_files(bundle: Bundle) -> list[TranslationFile]:
    """The game's, then the variants', then the packs'."""
    return [
        TranslationFile(folder.path_of(file), file.text, is_translation(file.name))
        for folder in bundle.folders
        for file in folder.files
        if is_translation(file.name) or (not is_test(file.name) and _HEADING.search(file.text))
    ]


def phrasebooks(files: Iterable[TranslationFile]) -> dict[str, Phrasebook]:
    """By code. A line with a mistake is left out."""
    having: dict[str, list[TranslationFile]] = {}
    for file in files:
        for code in dict.fromkeys(file.codes):
            having.setdefault(code, []).append(file)

    def book(code: str) -> Phrasebook:
        blocks = (block for file in having[code] for block in file.blocks if block.code == code)
        return Phrasebook(lambda: (entry for block in blocks for entry in block.entries))

    return {code: book(code) for code in having}


@lru_cache(maxsize=64)
def _read(file: TranslationFile) -> tuple[tuple[Block, ...], tuple[Diagnostic, ...]]:
    parsed, problems = parse(source_from_text(file.path, file.text))
    has_parsed = not problems
    blocks = []
    for node in parsed.declarations:
        if not isinstance(node, nodes.Translation):
            if file.stands_alone and has_parsed:
                message = 'a file in a "lang" folder holds only translations'
                hint = 'Indent its lines under a heading like: translation "fr":'
                problems.append(Diagnostic("misplaced", message, node.span, hint=hint))
        elif code := language_code(node.language.text):
            blocks.append(Block(code, node.language.span, tuple(_entries(node.entries, problems))))
        else:
            message = f'"{node.language.text}" is not the code of a language'
            problems.append(Diagnostic("bad-language", message, node.language.span, hint=CODE_HINT))
    return tuple(blocks), tuple(problems)


def _entries(
    pairs: Iterable[tuple[nodes.String, nodes.String]], problems: list[Diagnostic]
) -> Iterator[Entry]:
    for original, translated in pairs:
        written, text = (_WIDE_BRACES.sub(r"{\1}", one.text) for one in (original, translated))
        blanks = BLANK.findall(written)
        places = {f"{{{at + 1}}}": at for at in range(len(blanks))}
        places |= {_bare(blank): at for at, blank in enumerate(blanks)}
        used = BLANK.findall(text)
        if strange := [blank for blank in used if _bare(blank) not in places]:
            problems.append(_unknown_blank(strange[0], blanks, translated))
            continue
        indexes = [places[_bare(blank)] for blank in used]
        kept = {blanks[at] for at in indexes}
        # A blank that only picks a word, such as a plural's ending, may have no use here.
        if text and (lost := [one for one in blanks if one not in kept and " then " not in one]):
            message = f"this translation leaves out {lost[0]}"
            hint = "Players would never be told it. Copy it into the translation, braces and all."
            span = translated.span
            problems.append(Diagnostic("lost-blank", message, span, hint=hint, severity="warning"))
        words = BLANK.split(text)
        parts = [part for pair in zip(words, indexes, strict=False) for part in pair] + words[-1:]
        yield Entry(written, tuple(part for part in parts if part != ""), original.span)


def _bare(blank: str) -> str:
    return "".join(plain(blank).split())


def _unknown_blank(blank: str, blanks: list[str], translated: nodes.String) -> Diagnostic:
    inner = (one for one in translated.parts if isinstance(one, nodes.Placeholder))
    span = next((one.span for one in inner if one.text == blank[1:-1]), translated.span)
    hint = "It has no blanks. Leave the braces out."
    if blanks:
        hint = f"What is in braces is copied, not translated: {' '.join(dict.fromkeys(blanks))}"
    fix = blanks[0] if len(set(blanks)) == 1 and span != translated.span else None
    return Diagnostic("unknown-blank", f"the original has no {blank}", span, hint=hint, fix=fix)
