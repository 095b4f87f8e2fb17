"""From a bundle to packs in their order, and on to a checked program."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePosixPath

from attrs import Factory, define, evolve

from interpreter import limits
from interpreter.check import size_limits
from interpreter.check.checker import check_packs
from interpreter.check.hints.game_hints import with_game_hints
from interpreter.check.report import LimitError, Report
from interpreter.program.model import Program
from interpreter.program.pack import PRELUDE, Pack
from interpreter.project.bundle import SUFFIX, TEST_SUFFIX, Bundle, Folder, is_test, is_translation
from interpreter.project.headers import game_in, has_header, missing_header, short_name
from interpreter.project.prelude import read_prelude
from interpreter.syntax import parse, source_from_text
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.nodes import File, PackHeader, String, Test
from interpreter.syntax.source import Source


@define(eq=False)
class _Draft:
    """A pack whose place in the order is not yet known."""

    name: str
    header: PackHeader | None = None
    files: list[File] = Factory(list)
    test_files: list[File] = Factory(list)

    @property
    def needs(self) -> tuple[String, ...]:
        return self.header.needs if self.header else ()

    def pack(self, sees: frozenset[str], is_added: bool = False) -> Pack:
        files, test_files = tuple(self.files), tuple(self.test_files)
        return Pack(self.name, sees | {self.name}, files, test_files, is_added)


def check_bundle(
    bundle: Bundle,
    tests: bool = False,
    *,
    stored: bool = False,
    only_tests_in: Callable[[Source], bool] | None = None,
) -> tuple[Program, list[Diagnostic]]:
    """Parse and check. The program can be played only if no diagnostic is an error.

    `stored` is for rules that an earlier checker accepted, such as a save's. Then only what cannot
    run, or is past a limit, is reported.
    """
    packs, diagnostics = parse_bundle(bundle, tests, stored=stored)
    if only_tests_in:
        packs = with_fewer_tests(packs, only_tests_in)
    if not packs:
        return Program(), diagnostics
    program, found = check_packs(packs, tests, Report(stored=stored))
    # Without the pack that it needs, most of a pack's names would be reported as unknown.
    if not any(one.code in ("missing-pack", "circular-packs", "wrong-game") for one in diagnostics):
        diagnostics += found
    return program, sorted(with_game_hints(diagnostics, program, bundle.name), key=_position)


def with_fewer_tests(packs: list[Pack], is_kept: Callable[[Source], bool]) -> list[Pack]:
    """For speed in an editor. The other test files keep the helpers that they declare."""

    def sifted(file: File) -> File:
        others = tuple(node for node in file.declarations if not isinstance(node, Test))
        return file if is_kept(file.source) else File(file.source, others)

    return [evolve(pack, test_files=tuple(map(sifted, pack.test_files))) for pack in packs]


def _position(diagnostic: Diagnostic) -> tuple[str, int, int]:
    return diagnostic.span.source.path, diagnostic.span.line, diagnostic.span.column


def parse_bundle(
    bundle: Bundle, tests: bool = False, *, stored: bool = False
) -> tuple[list[Pack], list[Diagnostic]]:
    """The prelude, the game, its parts, the variants and the packs, each after those it needs."""
    report = Report(stored=stored)
    try:
        return _packs(bundle, tests, report), report.diagnostics
    except LimitError:
        return [], report.diagnostics


def _packs(bundle: Bundle, tests: bool, report: Report) -> list[Pack]:
    sources = [_sources(folder, tests) for folder in bundle.folders]
    size_limits.limit_words([source for some in sources for source in some.values()], report)
    core, *parts = _split(bundle.game, sources[0], report, is_game=True)
    added = []
    for folder, own in zip(bundle.folders[1:], sources[1:], strict=True):
        loose, *drafts = _split(folder, own, report, is_game=False)
        if unclaimed := (loose.files or loose.test_files):
            if not report.stored:
                report.diagnostics.append(missing_header(unclaimed[0].source, [bundle.name]))
            drafts.insert(0, loose)
        if folder in bundle.packs:
            _check_game_names(drafts, bundle, report)
        added += drafts
    prelude = Pack(PRELUDE, frozenset({PRELUDE}), (read_prelude(),))
    game = core.pack(prelude.sees)
    ordered = _in_order(_distinct([*parts, *added], game.sees, report), report)
    # The game's parts are always there, so other packs see them without asking.
    whole_game = game.sees | {part.name for part in parts}
    packs: dict[str, Pack] = {}
    for draft in ordered:
        needed = (packs[need.text].sees for need in draft.needs if need.text in packs)
        is_added = draft not in parts
        sees = whole_game if is_added else game.sees
        packs[draft.name] = draft.pack(sees.union(*needed), is_added)
    return [prelude, game, *packs.values()]


def _sources(folder: Folder, tests: bool) -> dict[PurePosixPath, Source]:
    return {
        PurePosixPath(one.name): source_from_text(folder.path_of(one), one.text)
        for one in folder.files
        if not is_translation(one.name) and (tests or not is_test(one.name))
    }


def _split(
    folder: Folder, sources: dict[PurePosixPath, Source], report: Report, is_game: bool
) -> list[_Draft]:
    """The files that no header claims, and then a pack for each header."""
    files: dict[PurePosixPath, File] = {}
    for path, source in sources.items():
        files[path], diagnostics = parse(source)
        for diagnostic in diagnostics:
            report.add(diagnostic)
    headed: dict[PurePosixPath, list[PurePosixPath]] = defaultdict(list)
    for path, file in files.items():
        if has_header(file.source.text) and not is_test(str(path)):
            headed[path.parent].append(path)
    # The only header in a folder claims the folder. Any other claims its own file and its tests.
    claims: dict[str, _Draft] = {}
    for parent, paths in headed.items():
        for path in paths:
            whole = len(paths) == 1 and not (is_game and not parent.parts)
            claims[str(parent if whole else path).casefold()] = _draft(files[path], report)
    loose = _Draft(folder.name)
    for path, file in files.items():
        name = str(path).casefold()
        keys = (name.replace(TEST_SUFFIX, SUFFIX), *map(str, PurePosixPath(name).parents))
        draft = next((claims[key] for key in keys if key in claims), loose)
        (draft.test_files if is_test(name) else draft.files).append(file)
    return [loose, *claims.values()]


def _draft(file: File, report: Report) -> _Draft:
    headers = [node for node in file.declarations if isinstance(node, PackHeader)]
    for extra in headers[1:]:
        related = [(headers[0].span, "its header is here")]
        message, hint = "a file can hold only one pack", "Give each pack a file of its own."
        report.error("misplaced", extra.span, message, related=related, hint=hint)
    return _Draft(headers[0].title.text, headers[0]) if headers else _Draft(file.source.path)


def _check_game_names(drafts: list[_Draft], bundle: Bundle, report: Report) -> None:
    names = {bundle.name, *(game_in(file.text) for file in bundle.game.files)}
    for header in (draft.header for draft in drafts):
        if header and short_name(header.game.text) not in names:
            message = f"this pack is for {header.game.text}, but the game is {bundle.name}"
            hint = f'Leave the pack out, or write "for {bundle.name}" if it is meant for this game.'
            report.error("wrong-game", header.game.span, message, hint=hint)


def _distinct(drafts: list[_Draft], taken: frozenset[str], report: Report) -> dict[str, _Draft]:
    by_name: dict[str, _Draft] = {}
    for draft in drafts:
        earlier = by_name.get(draft.name)
        if not earlier and draft.name not in taken:
            by_name[draft.name] = draft
            if len(by_name) > limits.PACKS and draft.header:
                message = f"with this, the game has more than {limits.PACKS} packs"
                report.give_up(draft.header.span, message, "One pack can hold many files.")
        elif draft.header:
            first = earlier.header if earlier else None
            report.fatal(
                "duplicate-name",
                draft.header.title.span,
                f'the name "{draft.name}" is taken',
                related=[(first.title.span, "this pack has it too")] if first else [],
                hint="Give the pack another name. A pack in a folder needs its header only once.",
            )
    return by_name


def _in_order(drafts: dict[str, _Draft], report: Report) -> list[_Draft]:
    """As given, except that a pack is brought forward for one that needs it."""
    placed: dict[str, _Draft] = {}
    for first in drafts.values():
        trail = {first.name: iter(first.needs)} if first.name not in placed else {}
        while trail:
            name = next(reversed(trail))
            need = next(trail[name], None)
            if need is None:
                del trail[name]
                placed[name] = drafts[name]
            elif need.text in trail:
                names = list(trail)
                ring = " needs ".join(
                    f'"{one}"' for one in (name, *names[names.index(need.text) :])
                )
                hint = f"{ring}.\nMove what they share into a pack of its own."
                report.error("circular-packs", need.span, "packs need each other", hint=hint)
            elif need.text not in drafts:
                _report_missing(need, [one for one in drafts if one != name], report)
            elif need.text not in placed:
                trail[need.text] = iter(drafts[need.text].needs)
    return list(placed.values())


def _report_missing(need: String, loaded: list[str], report: Report) -> None:
    match = report.speller.nearest(need.text, loaded)
    report.fatal(
        "missing-pack",
        need.span,
        f'this pack needs "{need.text}", which is not loaded',
        label=f'did you mean "{match}"?' if match else "",
        fix=f'"{match}"' if match else None,
        hint="Add that pack to the command, with --pack and its file or folder.",
    )
