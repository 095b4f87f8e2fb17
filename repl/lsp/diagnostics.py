"""The checker's diagnostics as an editor shows them, and its suggestions as quick fixes."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from interpreter.project import discovery
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.excerpt import printable, shortened
from interpreter.syntax.source import Span
from repl.lsp.documents import Document, Documents, file_of

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_MOST_CHARACTERS = 500
# The checker's hint is about a command line.
_MISSING_PACK = "Keep that pack's file or folder beside this one, or open it in the editor."


def _shown(text: str) -> str:
    return printable(shortened(text, _MOST_CHARACTERS))


def converted(documents: Documents, problem: Diagnostic) -> types.Diagnostic:
    hint = _MISSING_PACK if problem.code == "missing-pack" else problem.hint
    headline = ": ".join(filter(None, (problem.message, problem.label)))
    related = [
        types.DiagnosticRelatedInformation(documents.location(span), _shown(label))
        for span, label in problem.related
    ]
    return types.Diagnostic(
        range=documents.range(problem.span),
        message="\n".join(_shown(line) for line in f"{headline}\n{hint}".split("\n") if line),
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="cardwright",
        related_information=related or None,
    )


def quick_fixes(
    documents: Documents, document: Document, problems: Iterable[Diagnostic], asked: types.Range
) -> list[types.CodeAction]:
    """For the mistakes on the lines asked about, wherever on them the cursor is."""
    return [
        types.CodeAction(
            title=_shown(title),
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[converted(documents, problem)],
            is_preferred=problem.fix is not None,
            edit=types.WorkspaceEdit({document.uri: [types.TextEdit(documents.range(span), text)]}),
        )
        for problem in problems
        if problem.span.line - 1 <= asked.end.line and asked.start.line < problem.span.end_line
        if file_of(problem.span.source.path) == document.file
        for title, span, text in _edits(problem, document)
    ]


def _edits(problem: Diagnostic, document: Document) -> Iterator[tuple[str, Span, str]]:
    span, fix = problem.span, problem.fix
    if fix is not None:
        old, new = span.text.strip(), fix.strip()
        if old and new:
            yield f"Change {old} to {new}", span, fix
        elif old or new:
            yield f"Remove {old}" if old else f"Add {new}", span, fix
        else:
            yield "Mend the spacing", span, fix
    elif problem.code == "no-header":
        for game in discovery.shipped_games():
            yield f"Make this a pack for {game}", span, f'pack "My cards" for {game}\n\n'
