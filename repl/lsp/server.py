"""The protocol's messages, each handed to the module that answers it."""

import sys
from collections.abc import Callable
from importlib import metadata
from operator import attrgetter
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from interpreter.program.names import Symbol
from interpreter.project.bundle import SUFFIX
from interpreter.syntax import format_source
from interpreter.syntax.source import Span
from repl.lsp import completion, diagnostics, garbage_collection, highlighting, outline, phrases
from repl.lsp.documents import Document, Documents
from repl.lsp.hover import hover_text
from repl.lsp.index import is_written, place_of
from repl.lsp.projects import Projects
from repl.lsp.protocol import StrictProtocol
from repl.lsp.publishing import Publisher
from repl.lsp.words import Words

Answer = TypeVar("Answer", bound=Callable[..., Any])


def _version() -> str:
    return next((one.version for one in metadata.distributions(name="cardwright")), "uninstalled")


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls would misplace a partial edit after an unusual line break.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("cardwright", _version(), sync, protocol_cls=StrictProtocol)
        self.is_shut_down = False
        self.documents = Documents()
        self.projects = Projects(self.documents)
        self.publisher = Publisher(self, self.documents, self.projects)

    def client_has(self, capability: str) -> Any:
        try:
            return attrgetter(capability)(self.client_capabilities)
        except AttributeError:  # the editor left out the whole group
            return None

    def update(self, uri: str, version: int) -> None:
        text = self.workspace.get_text_document(uri).source
        self.publisher.schedule(self.documents.put(uri, text, version))

    def symbol_at(self, document: Document, position: types.Position) -> Symbol | None:
        words = Words(document, self.projects.analysis(document).index)
        word = words.at(self.documents.cursor(document, position))
        return word.symbol if word else None


server = Server()


def serve() -> bool:
    """Whether the editor asked for a shutdown before it left."""
    garbage_collection.configure()
    # pygls closes what it writes to, and the command still flushes standard output afterwards.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return server.is_shut_down


def about_document(method: str, options: object = None) -> Callable[[Answer], Answer]:
    """Register the answer to a request about an open document. Any other has no answer."""

    def register(answer: Answer) -> Answer:
        def handle(params: Any) -> Any:
            document = server.documents.find(params.text_document.uri)
            found = answer(document, params) if document else None
            server.publisher.note_activity()
            return found

        server.feature(method, options)(handle)
        return answer

    return register


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    server.documents.codec = server.workspace.position_codec


@server.feature(types.INITIALIZED)
def watch_files(params: types.InitializedParams) -> None:
    if server.client_has("workspace.did_change_watched_files.dynamic_registration"):
        watchers = [types.FileSystemWatcher(f"**/*{SUFFIX}")]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        wish = types.Registration("rules", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([wish]))


@server.feature(types.SHUTDOWN)
def shut_down(params: None) -> None:
    server.is_shut_down = True
    server.publisher.cancel()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    server.update(params.text_document.uri, params.text_document.version)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    server.update(params.text_document.uri, params.text_document.version)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    server.documents.close(params.text_document.uri)
    server.projects.forget_closed()
    server.publisher.schedule()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def disk_changed(params: Any) -> None:
    server.publisher.schedule()


@about_document(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def code_actions(document: Document, params: types.CodeActionParams) -> list[types.CodeAction]:
    if (only := params.context.only) and types.CodeActionKind.QuickFix not in only:
        return []
    found = server.projects.diagnostics(document, is_quick=True)
    return diagnostics.quick_fixes(server.documents, document, found, params.range)


@about_document(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", '"', "{"]))
def complete(document: Document, params: types.CompletionParams) -> list[types.CompletionItem]:
    gap = completion.gap_at(server.documents.cursor(document, params.position))
    if gap is None:
        return []
    replaced, quote = server.documents.range(gap.span), gap.span.text[:1] * gap.is_quoted
    found = completion.suggestions(server.projects, document, gap)
    return [completion.as_item(one, order, replaced, quote) for order, one in enumerate(found)]


@about_document(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions([" "]))
def signature(document: Document, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    cursor = server.documents.cursor(document, params.position)
    program = server.projects.analysis(document).program
    phrase = phrases.phrase_before(phrases.tokens_before(cursor), program)
    return phrases.signature(phrase) if phrase else None


@about_document(types.TEXT_DOCUMENT_HOVER)
def hover(document: Document, params: types.HoverParams) -> types.Hover | None:
    analysis = server.projects.analysis(document)
    word = Words(document, analysis.index).at(server.documents.cursor(document, params.position))
    if word is None or (note := hover_text(word, analysis)) is None:
        return None
    formats = server.client_has("text_document.hover.content_format") or ()
    place = server.documents.range(word.token.span(document.source))
    return types.Hover(note.markup(types.MarkupKind.Markdown in formats), place)


@about_document(types.TEXT_DOCUMENT_DEFINITION)
def definition(document: Document, params: types.DefinitionParams) -> types.Location | None:
    symbol = server.symbol_at(document, params.position)
    return server.documents.location(symbol.span) if symbol and is_written(symbol) else None


@about_document(types.TEXT_DOCUMENT_REFERENCES)
def references(document: Document, params: types.ReferenceParams) -> list[types.Location]:
    if (symbol := server.symbol_at(document, params.position)) is None:
        return []
    uses = server.projects.analysis(document).index.uses(symbol)
    if is_written(symbol) and (everywhere := server.projects.workspace_index(document)):
        uses |= everywhere.uses(symbol)
    if is_written(symbol):
        uses.pop(place_of(symbol.span), None)
        if params.context.include_declaration:
            uses[place_of(symbol.span)] = symbol.span
    return [server.documents.location(uses[place]) for place in sorted(uses)]


@about_document(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(
    document: Document, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    entries = outline.outline(server.documents, document)
    if server.client_has("text_document.document_symbol.hierarchical_document_symbol_support"):
        return entries
    return list(outline.flattened(entries, document.uri))


@about_document(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, highlighting.LEGEND)
def highlight(document: Document, params: types.SemanticTokensParams) -> types.SemanticTokens:
    words = Words(document, server.projects.analysis(document).index)
    return types.SemanticTokens(highlighting.semantic_tokens(server.documents, document, words))


@about_document(types.TEXT_DOCUMENT_FORMATTING)
def tidy(document: Document, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    source = document.source
    text, mistakes = format_source(source)
    if mistakes:
        note = "This file has a mistake to mend before it can be tidied."
        server.window_show_message(types.ShowMessageParams(types.MessageType.Info, note))
        return []
    whole = Span(source, 1, 1, len(source.lines), len(source.lines[-1]) + 1)
    return [] if text == source.text else [types.TextEdit(server.documents.range(whole), text)]
