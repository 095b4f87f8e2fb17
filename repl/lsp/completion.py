"""Completion: the grammar says which keywords can come next, and the checker which names fit."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import evolve, frozen
from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from interpreter import limits
from interpreter.check.bodies.functions import FUNCTIONS, TEST_FUNCTIONS
from interpreter.check.checker import check_packs
from interpreter.check.completion import BLANK, Blank
from interpreter.check.compose import parse_bundle, with_fewer_tests
from interpreter.check.report import Report
from interpreter.check.scope import CONSTANTS, Variable
from interpreter.describe import written_text
from interpreter.program.model import Definition, EnumMember, Field, NamedRule, Program, Verb
from interpreter.program.names import Symbol
from interpreter.program.types import TRUTH, UNKNOWN, Kind, ListOf, Type, ZoneOf, spell
from interpreter.project import discovery
from interpreter.project.bundle import Bundle, Folder, RuleFile, is_test, is_translation
from interpreter.syntax import KEYWORDS, PREPOSITIONS, parse
from interpreter.syntax.excerpt import printable
from interpreter.syntax.recover.repair import repair
from interpreter.syntax.scanner import STRAY, UNCLOSED, WORDS, Token, scan_row
from interpreter.syntax.source import Source, Span
from interpreter.syntax.words import quoted
from repl.lsp.documents import Document
from repl.lsp.hover import meaning, written
from repl.lsp.language import explanation
from repl.lsp.phrases import phrase_before
from repl.lsp.projects import Projects
from repl.lsp.symbol_kinds import SORTS, sort_of

_TEST_WORDS = frozenset(("given", "expect", "rolls", "chooses", *TEST_FUNCTIONS))
_BEST, _NAMES, _LANGUAGE, _CARDS = 0, 1, 1 + len(SORTS), 2 + len(SORTS)


@frozen
class Suggestion:
    """Those of a lower `rank` are listed first."""

    text: str
    icon: Icon
    rank: int
    detail: str = ""
    meaning: str = ""


@frozen
class Gap:
    """What is being typed. `line` is its line up to there, with BLANK in its place."""

    span: Span
    line: str
    before: list[Token]
    is_quoted: bool = False


def gap_at(cursor: Span) -> Gap | None:
    """None in a comment or a number."""
    typed = cursor.line_text[: cursor.column - 1]
    row = scan_row(typed, cursor.line)
    if row.comment or len(cursor.source.text) > limits.FILE_BYTES:
        return None
    tokens, closing = row.tokens, ""
    if tokens and tokens[-1].kind == UNCLOSED:
        start = tokens[-1].column
        if not (braces := re.search(r"(?<!\\)\{([^{}]*)$", typed[start:])):
            return _quoted_gap(cursor, tokens)
        # What stands between braces is an expression, whatever quotes are around it.
        tokens = scan_row(braces[1], cursor.line, start + braces.start(1) + 1).tokens
        closing = ")" * (braces[1].count("(") - braces[1].count(")")) + '}"'
        typed = f'{typed[: start - 1]}"{typed[start:]}'
    start = cursor.column
    if tokens and tokens[-1].end_column == start:
        last = tokens[-1]
        if last.kind in ("NUMBER", "STRING", STRAY):
            return None
        if last.kind in WORDS or last.kind == "GAME_NAME":
            start, tokens = last.column, tokens[:-1]
    return Gap(cursor._replace(column=start), typed[: start - 1] + BLANK + closing, tokens)


def _quoted_gap(cursor: Span, tokens: list[Token]) -> Gap:
    """The gap takes in both quotes, if the editor has already put the second."""
    start, text = tokens[-1].column, cursor.line_text
    whole = scan_row(text[start - 1 :], cursor.line, start).tokens[0]
    is_own = whole.kind == "STRING" and not text[whole.end_column - 1 : whole.end_column].isalnum()
    end = max(whole.end_column if is_own else 0, cursor.column)
    span = cursor._replace(column=start, end_column=end)
    return Gap(span, f'{text[: start - 1]}"{BLANK}"', tokens[:-1], is_quoted=True)


def suggestions(projects: Projects, document: Document, gap: Gap) -> list[Suggestion]:
    lines = list(document.source.lines)
    lines[gap.span.line - 1] = gap.line
    text, expected = repair(Source(document.source.path, "\n".join(lines)), BLANK)
    kinds = [token.kind for token in gap.before]
    if "GAME_NAME" in expected:
        return [Suggestion(game, Icon.Module, _BEST) for game in discovery.shipped_games()]
    if kinds[-2:] == ["once", "per"]:
        return [Suggestion(period, Icon.Keyword, _BEST) for period in ("game", "turn")]
    if gap.is_quoted and kinds[:1] == ["pack"] and "needs" in kinds:
        titles = projects.pack_titles(document)
        return [Suggestion(quoted(title), Icon.Module, _BEST) for title in titles]
    bundle = projects.read(document, {document.file: text}).bundle
    program, blank = _check(bundle) if bundle else (Program(), Blank())
    found = list(_names(blank, program, gap))
    if not gap.is_quoted:
        found += _language(expected, blank, program, gap)
    in_test = is_test(document.path.as_posix()) or _opening(lines, gap.span.line) == "test"
    first: dict[str, Suggestion] = {}
    for one in sorted(found, key=lambda one: one.rank):
        if in_test or one.rank != _LANGUAGE or one.text not in _TEST_WORDS:
            first.setdefault(one.text, one)
    return list(first.values())


def _opening(lines: list[str], number: int) -> str:
    """The first word of the declaration around a line."""
    margin = (line for line in reversed(lines[:number]) if line[:1].isalpha())
    return next(margin, "").partition(" ")[0]


def _check(bundle: Bundle) -> tuple[Program, Blank]:
    """Every half-typed file is repaired first, so that none hides the names that it declares."""
    folders = (tuple(map(_repaired, group)) for group in (bundle.variants, bundle.packs))
    packs, _ = parse_bundle(Bundle(_repaired(bundle.game), *folders), tests=True)
    packs, report = with_fewer_tests(packs, lambda source: BLANK in source.text), Report()
    return check_packs(packs, True, report)[0] if packs else Program(), report.blank


def _repaired(folder: Folder) -> Folder:
    def valid(file: RuleFile) -> RuleFile:
        source = Source(folder.path_of(file), file.text)
        if is_translation(file.name) or len(file.text) > limits.FILE_BYTES or not parse(source)[1]:
            return file
        return RuleFile(file.name, repair(source).text)

    return evolve(folder, files=tuple(map(valid, folder.files)))


def _names(blank: Blank, program: Program, gap: Gap) -> Iterator[Suggestion]:
    uses = Counter(id(symbol) for _, symbol in program.references)
    # Within a rank: the newest local, and then the words that the game uses most.
    local = [one for one in reversed(blank.symbols) if isinstance(one, Variable)]
    others = [one for one in blank.symbols if not isinstance(one, Variable)]
    others.sort(key=lambda one: (isinstance(one, Field), -uses[id(one)]))
    for symbol in (*local, *others):
        if symbol.name in ("", BLANK) or not _belongs(symbol, blank, gap):
            continue
        if isinstance(symbol, Definition):
            about = written_text(program, symbol)
            yield Suggestion(quoted(symbol.name), Icon.Constant, _CARDS, written(symbol), about)
            continue
        rank = _NAMES + list(SORTS).index(type(symbol))
        if _is_wanted(symbol, blank):
            rank = _BEST
        yield Suggestion(symbol.name, sort_of(symbol).icon, rank, written(symbol), meaning(symbol))
    considered = {"", BLANK, *(symbol.name for symbol in blank.symbols)}
    for word in blank.words:
        if word not in considered:
            text = quoted(word) if gap.is_quoted else word
            yield Suggestion(text, Icon.Keyword, _NAMES)


def _belongs(symbol: Symbol, blank: Blank, gap: Gap) -> bool:
    if isinstance(symbol, Definition):
        if symbol.kind.name == "game":
            return [token.kind for token in gap.before] == ["change"]
        wanted = _item(blank.wanted)
        return symbol.copies > 0 and (not isinstance(wanted, Kind) or _is_a(symbol.kind, wanted))
    if isinstance(symbol, Field) and not gap.before and not blank.is_expression:
        return not (symbol.is_kept_by_runtime or symbol.is_zone)  # it is being given a value
    if isinstance(symbol, Field) and gap.before and gap.before[-1].kind == ".":
        return not symbol.is_global
    return isinstance(symbol, NamedRule) == gap.is_quoted


def _is_wanted(symbol: Symbol, blank: Blank) -> bool:
    if blank.is_statement:
        return isinstance(symbol, Verb)
    wanted = _item(blank.wanted)
    if wanted is None or wanted is UNKNOWN:
        return False
    if isinstance(symbol, Variable | Field):
        return _is_a(_item(symbol.type), wanted)
    return isinstance(symbol, EnumMember | Kind)


def _is_a(given: Type | None, wanted: Type) -> bool:
    """Stricter than the checker, which also lets a wider kind stand for a narrower."""
    if isinstance(given, Kind) and isinstance(wanted, Kind):
        return wanted in given.lineage or wanted.is_unresolved
    return given is wanted


def _item(type_: Type | None) -> Type | None:
    return type_.item if isinstance(type_, ListOf | ZoneOf) else type_


def _language(
    expected: frozenset[str], blank: Blank, program: Program, gap: Gap
) -> Iterator[Suggestion]:
    words = set(expected & KEYWORDS)
    if words >= set(PREPOSITIONS) and (phrase := phrase_before(gap.before, program)):
        words -= set(PREPOSITIONS)
        for one in phrase.unused:
            detail = f"{one.name}: {spell(one.type)}"
            yield Suggestion(one.preposition or "", Icon.Keyword, _BEST, detail)
    if blank.is_expression:
        words |= {*FUNCTIONS, *CONSTANTS}
    for word in sorted(words):
        icon = Icon.Function if word in FUNCTIONS else Icon.Keyword
        rank = _BEST if blank.wanted is TRUTH and word in ("yes", "no") else _LANGUAGE
        form, about = explanation(word) or ("", "")
        yield Suggestion(word, icon, rank, form.replace("\n", " or "), about)


def as_item(one: Suggestion, order: int, replaced: types.Range, quote: str) -> types.CompletionItem:
    """`quote` is the one that the gap opens with, if it does: editors filter by what is typed."""
    return types.CompletionItem(
        label=printable(one.text),
        kind=one.icon,
        detail=printable(one.detail) or None,
        documentation=printable(one.meaning) or None,
        sort_text=f"{order:05}",
        filter_text=printable(quote + one.text.removeprefix('"')),
        text_edit=types.TextEdit(replaced, one.text),
    )
