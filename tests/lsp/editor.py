"""An editor for tests and benchmarks: pygls's client, talking to `cardwright lsp` over stdio."""

import asyncio
import re
import sys
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

ROOT = Path(__file__).parents[2]
CURSOR = "‸"
PATIENCE = 30
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def uri_of(path):
    return path if isinstance(path, str) else path.as_uri()


def lines_of(text):
    return re.split(r"\r\n|\r|\n", text)


class Editor:
    """Each call waits for its answer. Positions are worked out here, apart from the server's."""

    def __init__(self, encoding="utf-16", is_rich=True):
        self.codec, self.unit = _CODECS[encoding]
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("tests", "1")
        self.texts, self.diagnostics, self.answered, self.messages = {}, {}, {}, []
        self.version = 0
        self.cursor = None
        self._news = asyncio.Event()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.diagnostics[params.uri] = list(params.diagnostics)
            self.answered[params.uri] = params.version or self.answered.get(params.uri)
            self._news.set()

        @self.client.feature(types.WINDOW_SHOW_MESSAGE)
        def shown(params):
            self.messages.append(params)

        rich = types.TextDocumentClientCapabilities(
            hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
            document_symbol=types.DocumentSymbolClientCapabilities(
                hierarchical_document_symbol_support=True
            ),
        )
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            text_document=rich if is_rich else None,
        )
        self.run(self.client.start_io(sys.executable, "-m", "repl", "lsp", "--stdio", cwd=ROOT))
        self.process = self.client._server
        self.server = self.run(self.client.initialize_async(types.InitializeParams(capabilities)))
        self.client.initialized(types.InitializedParams())

    def run(self, waiting):
        return self.loop.run_until_complete(asyncio.wait_for(waiting, PATIENCE))

    def quit(self):
        """Gives the server's exit status and what it wrote to its standard error."""
        self.run(self.client.shutdown_async(None))
        self.client.exit(None)
        complaints = self.run(self.process.stderr.read())
        self.run(self.client.stop())
        self.loop.close()
        return self.process.returncode, complaints.decode()

    def wait_until(self, is_done):
        async def waiting():
            while not is_done():
                self._news.clear()
                await self._news.wait()

        self.run(waiting())

    def send(self, path, text):
        """Open or change a buffer. CURSOR in the text says where the next request is made."""
        uri, self.version = uri_of(path), self.version + 1
        before = lines_of(text.partition(CURSOR)[0])
        self.cursor = uri, types.Position(len(before) - 1, self.units(before[-1]))
        text = text.replace(CURSOR, "")
        if uri in self.texts:
            name = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(name, [change]))
        else:
            item = types.TextDocumentItem(uri, "cardwright", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text

    def type(self, path, text):
        """Send the text, and give its diagnostics."""
        self.send(path, text)
        self.wait_until(lambda: self.answered.get(uri_of(path)) == self.version)
        return self.diagnostics[uri_of(path)]

    def close(self, path):
        name = types.TextDocumentIdentifier(uri_of(path))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(name))
        del self.texts[name.uri]

    def ask(self, method, params, **more):
        name = types.TextDocumentIdentifier(self.cursor[0])
        request = getattr(self.client, f"text_document_{method}_async")
        return self.run(request(params(text_document=name, **more)))

    def ask_here(self, method, params, **more):
        return self.ask(method, params, position=self.cursor[1], **more)

    def completions(self):
        items = self.ask_here("completion", types.CompletionParams)
        return {item.label: item for item in sorted(items, key=lambda item: item.sort_text)}

    def hover(self):
        found = self.ask_here("hover", types.HoverParams)
        return found and found.contents.value

    def definition(self):
        return self.ask_here("definition", types.DefinitionParams)

    def references(self, include_declaration=False):
        context = types.ReferenceContext(include_declaration)
        return self.ask_here("references", types.ReferenceParams, context=context)

    def signature(self):
        return self.ask_here("signature_help", types.SignatureHelpParams)

    def fixes(self):
        here, context = types.Range(self.cursor[1], self.cursor[1]), types.CodeActionContext([])
        return self.ask("code_action", types.CodeActionParams, range=here, context=context)

    def outline(self):
        return self.ask("document_symbol", types.DocumentSymbolParams)

    def formatting(self):
        options = types.FormattingOptions(8, False)
        return self.ask("formatting", types.DocumentFormattingParams, options=options)

    def colours(self):
        """Each highlighted stretch of text, with its type."""
        data = self.ask("semantic_tokens_full", types.SemanticTokensParams).data
        legend = self.server.capabilities.semantic_tokens_provider.legend.token_types
        found, line, start = [], 0, 0
        for at in range(0, len(data), 5):
            down, along, length, colour, _ = data[at : at + 5]
            assert down >= 0 and along >= 0 and length > 0
            line, start = line + down, along + (0 if down else start)
            place = types.Range(types.Position(line, start), types.Position(line, start + length))
            found.append((self.covered(place), legend[colour]))
        return found

    def units(self, text):
        return len(text.encode(self.codec, "surrogatepass")) // self.unit

    def _cut(self, uri, place):
        text = self.texts.get(uri)
        text = Path(to_fs_path(uri)).read_text(encoding="utf-8") if text is None else text
        starts = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))]
        data = text.encode(self.codec, "surrogatepass")
        start, end = (
            (self.units(text[: starts[at.line]]) + at.character) * self.unit
            for at in (place.start, place.end)
        )
        parts = data[:start], data[start:end], data[end:]
        return [part.decode(self.codec, "surrogatepass") for part in parts]

    def covered(self, place, uri=None):
        """The text in a range, or at a location."""
        if isinstance(place, types.Location):
            place, uri = place.range, place.uri
        return self._cut(uri or self.cursor[0], place)[1]

    def edited(self, edit):
        before, _, after = self._cut(self.cursor[0], edit.range)
        return before + edit.new_text + after
