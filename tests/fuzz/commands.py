"""Running a command in this process, in a folder of its own, with a scripted keyboard."""

import io
import os
import tempfile
from contextlib import chdir, contextmanager, nullcontext, redirect_stderr, redirect_stdout
from unittest import mock

from interpreter.bots import make_bot
from interpreter.referee import bot_turn
from repl.cli import main
from repl.table.console import local
from tests.fuzz.oracles import assert_inert
from tests.table.support import Script


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME"), folder)
        with mock.patch.dict(os.environ, homes, CARDWRIGHT_DEBUG="1"):
            yield


def _hasty_bot(name, seed):
    make_bot(name, seed)  # which must still be a bot's name
    return make_bot("random", seed)


def run_command(words, lines=(), columns=80):
    """Its exit status, once its output has been found inert."""
    output, console = io.StringIO(), Script(lines, columns)
    console.is_screen = False
    keyboard = mock.patch.object(local, "open_console", lambda: nullcontext(console))
    words = [*words, "--plain"] if words[0] in ("play", "resume", "replay") else words
    # A spoilt save can leave only bots, and a whole game of their thinking looks like a hang.
    bots = mock.patch.object(bot_turn, "make_bot", _hasty_bot)
    with keyboard, bots, redirect_stdout(output), redirect_stderr(output):
        status = main(words)
    assert_inert(output.getvalue() + "\n".join(map("\n".join, console.replies)))
    assert status in (0, 1, 2)
    return status
