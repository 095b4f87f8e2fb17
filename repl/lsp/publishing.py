"""Checking after edits, and telling the editor what has changed."""

import asyncio
import time
from collections import defaultdict

from lsprotocol import types
from pygls.exceptions import FeatureNotificationError
from pygls.lsp.server import LanguageServer

from repl.lsp import garbage_collection
from repl.lsp.diagnostics import converted
from repl.lsp.documents import Document, Documents, file_of
from repl.lsp.projects import Projects

# Seconds. Long enough to take in the edits that piled up during a check, so as to check once.
_DEBOUNCE = 0.01
# Seconds without an edit or a request before the full check, which holds up the next one.
_IDLE = 0.4
_COLLECTION_DELAY = 1.0

ByFile = dict[str, list[types.Diagnostic]]


class Publisher:
    def __init__(self, server: LanguageServer, documents: Documents, projects: Projects) -> None:
        self._server, self._documents, self._projects = server, documents, projects
        self._task: asyncio.Task[None] | None = None
        self._last_active = 0.0
        self._edited: dict[str, None] = {}  # answered first, and even if nothing has changed
        self._found: dict[str, ByFile] = {}  # for each open file, in all that is loaded with it
        self._shown: dict[str, list[types.Diagnostic]] = {}  # by the editor's address

    def schedule(self, edited: Document | None = None) -> None:
        """Check every open file soon. What was still waiting to be checked starts again."""
        if edited:
            self._edited[edited.file] = None
            for found in self._found.values():
                found.pop(edited.file, None)
        self.cancel()
        self._task = asyncio.create_task(self._check_all())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def _check_all(self) -> None:
        opened = self._documents.open
        self._found = {file: found for file, found in self._found.items() if file in opened}
        self._edited = {file: None for file in self._edited if file in opened}
        for file in list(self._edited):
            await asyncio.sleep(_DEBOUNCE)
            own = self._check(opened[file], is_quick=True).get(file, [])
            self._found.setdefault(file, {})[file] = own
            self._publish(file)
            self.note_activity()
        for file in list(opened):
            await self._wait_until_idle()
            self._found[file] = self._check(opened[file], is_quick=False)
            self._publish()
        if not opened:
            self._publish()
        await asyncio.sleep(_COLLECTION_DELAY)
        await self._wait_until_idle()
        garbage_collection.collect_all()

    async def _wait_until_idle(self) -> None:
        await asyncio.sleep(_DEBOUNCE)
        while (left := self._last_active + _IDLE - time.monotonic()) > 0:
            await asyncio.sleep(left)

    def note_activity(self) -> None:
        self._last_active = time.monotonic()

    def _check(self, document: Document, is_quick: bool) -> ByFile:
        found: ByFile = defaultdict(list)
        try:
            for one in self._projects.diagnostics(document, is_quick=is_quick):
                found[file_of(one.span.source.path)].append(converted(self._documents, one))
        except Exception as error:
            # Nobody awaits the task, so the fault would otherwise go unseen.
            self._server.report_server_error(error, FeatureNotificationError)
        return found

    def _publish(self, edited: str | None = None) -> None:
        documents = self._documents
        merged: dict[str, dict[str, types.Diagnostic]] = {uri: {} for uri in self._shown}
        for found in self._found.values():
            for file, problems in found.items():
                keyed = {f"{one.range} {one.message}": one for one in problems}
                merged.setdefault(documents.uri(file), {}).update(keyed)
        waiting = {documents.uri(file) for file in self._edited}
        if edited:
            del self._edited[edited]
            answered = documents.open[edited]
            self._send(answered.uri, list(merged.get(answered.uri, {}).values()), answered.version)
        for uri, keyed in merged.items():
            if uri not in waiting and list(keyed.values()) != self._shown.get(uri, []):
                self._send(uri, list(keyed.values()))
        garbage_collection.collect_recent()

    def _send(self, uri: str, problems: list[types.Diagnostic], version: int | None = None) -> None:
        self._shown[uri] = problems
        if not problems:
            del self._shown[uri]
        message = types.PublishDiagnosticsParams(uri, problems, version)
        self._server.text_document_publish_diagnostics(message)
