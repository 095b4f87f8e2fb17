"""The server's life cycle, over raw messages, which a well-behaved client would not send."""

import json
import re
import subprocess
import sys

import pytest

from tests.lsp.editor import ROOT

NOT_INITIALIZED, INVALID_REQUEST, INVALID_PARAMS, NOT_FOUND = -32002, -32600, -32602, -32601
FILE = {"uri": "untitled:1", "languageId": "cardwright", "version": 1, "text": "card"}
INITIALIZE = {"method": "initialize", "params": {"capabilities": {}, "processId": None}}
OUTLINE = {
    "method": "textDocument/documentSymbol",
    "params": {"textDocument": {"uri": "untitled:1"}},
}
MALFORMED = {"method": "textDocument/hover", "params": {}}
OPEN = {"method": "textDocument/didOpen", "params": {"textDocument": FILE}}
SHUTDOWN, EXIT = {"method": "shutdown"}, {"method": "exit"}


def session(*messages):
    """The exit status, and for each reply its error code, or None."""
    sent = b""
    for number, message in enumerate(messages):
        request = {} if message in (OPEN, EXIT) else {"id": number}
        body = json.dumps({"jsonrpc": "2.0", **request, **message}).encode()
        sent += b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
    command = [sys.executable, "-m", "repl", "lsp"]
    done = subprocess.run(command, input=sent, capture_output=True, cwd=ROOT, timeout=60)
    replies = map(json.loads, re.split(rb"Content-Length.*\r\n(?:.+\r\n)?\r\n", done.stdout)[1:])
    return done.returncode, {one.get("id"): one.get("error", {}).get("code") for one in replies}


def test_every_request_is_answered_as_its_place_in_the_session_demands():
    expected = [
        (OUTLINE, NOT_INITIALIZED),
        (SHUTDOWN, NOT_INITIALIZED),
        (OPEN, "dropped"),
        (INITIALIZE, None),
        (INITIALIZE, INVALID_REQUEST),
        (OUTLINE, None),
        (MALFORMED, INVALID_PARAMS),
        ({"method": "$/unknown"}, NOT_FOUND),
        (SHUTDOWN, None),
        (OUTLINE, INVALID_REQUEST),
        (SHUTDOWN, INVALID_REQUEST),
        (OPEN, "dropped"),
    ]
    replies = {at: code for at, (_, code) in enumerate(expected) if code != "dropped"}
    assert session(*(message for message, _ in expected), EXIT) == (0, replies)


@pytest.mark.parametrize("messages", [[EXIT], [INITIALIZE, EXIT], [INITIALIZE]], ids=len)
def test_leaving_without_a_shutdown_is_a_failure(messages):
    assert session(*messages)[0] == 1
