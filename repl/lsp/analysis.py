"""What the checker makes of one game and its packs, kept until their files change.

Most of a big game's check is spent on its tests. So an edit is answered by a quick check, which
reads only the edited file's tests, and the full one follows when the typing stops.
"""

from collections.abc import Callable
from functools import cached_property

from attrs import frozen

from interpreter.authoring.warnings import rule_warnings
from interpreter.check.compose import check_bundle
from interpreter.errors import RulesError
from interpreter.program.model import Program
from interpreter.project.bundle import Bundle, is_test
from interpreter.runtime.game import Rules
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Source
from repl.lsp.documents import Document, file_of
from repl.lsp.index import Index


@frozen(slots=False, eq=False)
class Analysis:
    program: Program
    diagnostics: list[Diagnostic]

    @cached_property
    def index(self) -> Index:
        return Index(self.program)

    @property
    def has_no_errors(self) -> bool:
        return all(one.severity != "error" for one in self.diagnostics)


def _analyse(bundle: Bundle, only_tests_in: Callable[[Source], bool] | None = None) -> Analysis:
    analysis = Analysis(*check_bundle(bundle, tests=True, only_tests_in=only_tests_in))
    if analysis.has_no_errors:
        try:
            analysis.diagnostics.extend(rule_warnings(Rules(bundle, analysis.program)))
        except RulesError as error:
            analysis.diagnostics.extend(error.diagnostics)
    return analysis


def _key(problem: Diagnostic) -> tuple[str, str]:
    return problem.span.source.path, problem.message


class AnalysisCache:
    def __init__(self) -> None:
        self._quick: tuple[Bundle, str | None, Analysis] | None = None
        self._full: tuple[Bundle, list[Diagnostic]] | None = None
        # Warnings that the full check did not confirm, such as of a field that only tests use.
        self._false_warnings: set[tuple[str, str]] | None = None

    def quick(self, bundle: Bundle, document: Document) -> Analysis:
        focus = document.file if is_test(document.path.as_posix()) else None
        if self._quick is None or self._quick[:2] != (bundle, focus):
            analysis = _analyse(bundle, lambda one: bool(focus) and file_of(one.path) == focus)
            self._quick = bundle, focus, analysis
        return self._quick[2]

    def quick_diagnostics(self, bundle: Bundle, document: Document) -> list[Diagnostic]:
        analysis = self.quick(bundle, document)
        if self._false_warnings is None and analysis.has_no_errors:
            self.diagnostics(bundle)
        return [
            one for one in analysis.diagnostics if _key(one) not in (self._false_warnings or ())
        ]

    def diagnostics(self, bundle: Bundle) -> list[Diagnostic]:
        """The same as those of `cardwright check`."""
        if self._full is None or self._full[0] != bundle:
            self._full = bundle, _analyse(bundle).diagnostics
        found = self._full[1]
        if self._quick and self._quick[0] == bundle and self._quick[2].has_no_errors:
            self._false_warnings = set(map(_key, self._quick[2].diagnostics)) - set(
                map(_key, found)
            )
        return found
