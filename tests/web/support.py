"""A real server in its own process, and a client that speaks its protocol."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
PATIENCE = 60


class Server:
    """`links` are those that it printed: the lobby's, then any table's and the guests'."""

    def __init__(self, folder, args, env=None):
        self.folder, self.args, self.port = Path(folder), list(map(str, args)), 0
        self._env = {
            **os.environ,
            "XDG_DATA_HOME": str(self.folder / "data"),
            "PYTHONPATH": str(ROOT),
            "PYTHONIOENCODING": "utf-8",
            "CARDWRIGHT_DEBUG": "1",
            **(env or {}),
        }
        self.start(*self.args)

    def start(self, *args):
        self.folder.mkdir(parents=True, exist_ok=True)
        quiet = [] if "BROWSER" in self._env else ["--no-browser"]
        words = [sys.executable, "-m", "repl", "serve", "--port", str(self.port), *quiet, *args]
        with (self.folder / "errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                words,
                cwd=self.folder,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        self.printed = ""
        while "Ctrl-C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.errors
            self.printed += line
        self.links = re.findall(r"http\S+#\S+", self.printed)
        self.lobby_link = self.links[0]
        self.url = self.lobby_link.partition("#")[0]
        if port := re.search(r":(\d+)/", self.url):
            self.port = int(port[1])

    @property
    def errors(self):
        return (self.folder / "errors.txt").read_text(encoding="utf-8")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(PATIENCE)

    def restart(self, *args, how=signal.SIGTERM):
        """On the same port, and with no GAME unless it is given again."""
        self.stop(how)
        self.start(*args)

    def lobby(self, **hello):
        client = Client(self.lobby_link, **hello)
        client.until(lambda: client.lobby)
        return client

    def table(self, **wanted):
        """The host, connected to a new table."""
        with self.lobby() as lobby:
            made = lobby.ask("create", **wanted)
        return Client(f"{self.url}#t={made['table']}&k={made['token']}").arrive()


@contextmanager
def running_server(folder, *args, env=None):
    server = Server(folder, args, env)
    try:
        yield server
    finally:
        server.stop()


class RefusedError(Exception):
    def __init__(self, message):
        super().__init__(message["message"])
        self.code = message["code"]


class Client:
    """One tab. It keeps each message, and the latest `lobby`, `room` and `update`."""

    def __init__(self, link, tokens=(), lang=None, **options):
        self.url, _, fragment = link.partition("#")
        parts = dict(parse_qsl(fragment))
        self.table = parts.pop("t", None)
        self.tokens = [*parts.values(), *tokens]
        self.messages, self.log, self.chat, self._ids = [], [], [], count(1)
        self.lobby = self.room = self.update = None
        path = f"t/{self.table}/ws" if self.table else "ws"
        opening = connect(f"ws{self.url[4:]}{path}", proxy=None, max_size=None, **options)
        self.socket = opening.__enter__()
        self.send("hello", tokens=self.tokens, lang=lang)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def again(self):
        """A reload, or another tab."""
        return Client(f"{self.url}#t={self.table}", self.tokens).arrive()

    def arrive(self):
        self.ask("ping")
        return self

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def read(self):
        return self.note(json.loads(self.socket.recv(PATIENCE)))

    def note(self, message):
        self.messages.append(message)
        match message["type"]:
            case "lobby" | "room" | "update" as kind:
                setattr(self, kind, message)
                if kind == "update":
                    self.log[message["start"] :] = [words(one["text"]) for one in message["lines"]]
            case "token":
                self.tokens.insert(0, message["token"])
            case "chat":
                self.chat = [*([] if message["is_whole"] else self.chat), *message["lines"]]
        return message

    def until(self, is_so):
        while not is_so():
            self.read()
        return self

    def ask(self, kind, **fields):
        self.send(kind, id=(number := next(self._ids)), **fields)
        while (message := self.read()).get("id") != number:
            pass
        return self.checked(message)

    def checked(self, message):
        if message["type"] == "error":
            raise RefusedError(message)
        return message

    @property
    def question(self):
        return self.update and self.update["question"]

    def answer(self, key=None):
        key = key or self.question["options"][0]["key"]
        return self.ask("answer", question=self.question["id"], key=key)

    def close_code(self):
        try:
            while True:
                self.read()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code


def words(spans):
    return "".join(span["text"] for span in spans)


def fetch(url, **headers):
    """The response, whatever its status, with its bytes as sent in `body`."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET", url.partition(parts.netloc)[2], headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response
