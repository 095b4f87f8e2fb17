"""The command itself, and OpenSSH's `ssh` on a pseudo-terminal."""

import re
import shutil
import signal
import socket
import sys

import pytest

from tests.shipped import rules_of
from tests.table.support import ORCHARD, Terminal

needs_ssh = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("ssh"), reason="needs OpenSSH and a pseudo-terminal"
)


class Ssh(Terminal):
    program = ("ssh", "-F", "/dev/null", "-o", "GlobalKnownHostsFile=/dev/null")


def invitation(table):
    table.wait_for("The host's commands")
    assert "Only this computer can join" in table.shown
    port = re.search(r"ssh -p (\d+) 127\.0\.0\.1", table.shown)[1]
    return port, re.findall(r"\b\w{4}-\w{4}-\w{4}-\w{4}\b", table.shown)


def ssh(port, folder, checking="accept-new", **environment):
    known, strict = f"UserKnownHostsFile={folder}/known", f"StrictHostKeyChecking={checking}"
    options = ["-o", known, "-o", strict, "-o", "HostKeyAlias=table"]
    guest = Ssh(*options, "-p", port, "127.0.0.1", **environment)
    guest.wait_for("Seat code:")
    return guest


@needs_ssh
def test_an_evening_with_openssh_is_closed_and_hosted_again(tmp_path):
    save = tmp_path / "game.json"
    with Terminal("host", ORCHARD, "--play", "--port", 0, "--save", save) as table:
        port, (code,) = invitation(table)
        table.wait_for("press Enter to take your seat")
        table.type("\r")
        table.wait_for("What do you do?")
        with ssh(port, tmp_path) as guest:
            guest.type("wrong\r")
            guest.wait_for(lambda: guest.shown.count("Seat code:") == 2)
            assert "not the code of a seat" in guest.shown
            guest.type(code.upper() + "\r")
            guest.wait_for("Waiting for the others.")
            guest.type("say half a li")
            guest.wait_for("half a li")
            table.type("rest\r")
            guest.wait_for(lambda: table.pump(0) is not None and "What do you do?" in guest.shown)
            guest.wait_for(lambda: guest.typing.startswith("Player 2> say half a li "))
            table.type("say your go\r")
            guest.wait_for(lambda: table.pump(0) is not None and '"your go"' in guest.shown)
            guest.type("\x03eat\r")
            guest.wait_for("Eat what?")
            table.process.send_signal(signal.SIGTERM)
            assert table.finish() == 0 and guest.finish() == 0
            assert "The table has closed." in guest.shown and "Pêche".encode() not in guest.raw
            assert guest.raw.rfind(b"\x1b[?1049l") > guest.raw.rfind(b"\x1b[?1049h") > 0
        assert "cardwright host --resume" in table.shown and "Quince" not in table.shown
    assert code not in save.read_text()
    with Terminal("host", "--resume", save, "--play", "--port", 0) as table:
        port, codes = invitation(table)
        assert codes == [code]
        with ssh(port, tmp_path, checking="yes", TERM="dumb") as guest:
            guest.type(code + "\r")
            guest.wait_for("Eat what?")
            guest.type("quince\r")
            guest.wait_for("Player 2 eats Quince.")
            assert b"\x1b" not in guest.raw
            table.type("\x04")
            assert table.finish() == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([ORCHARD, "--port", "70000"], "0 to 65535"),
        ([ORCHARD, "--listen", ""], "takes an address"),
        ([ORCHARD, "--humans", "0"], "needs a person"),
        ([ORCHARD, "--humans", "5"], "--humans is 0 to"),
        (["save", "--resume", "--seed", "0"], "--seed is for a new game"),
    ],
)
def test_wrong_usage(cardwright, words, message):
    run = cardwright("host", *words)
    assert run.status == 2 and message in run.err


def test_a_port_in_use_is_named_and_nothing_is_saved(cardwright, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cardwright("host", ORCHARD, "--port", port, "--save", tmp_path / "game.json")
    assert run.status == 2 and f"port {port}: Another program is using that port" in run.err
    assert not list(tmp_path.iterdir())


def test_a_finished_game_is_not_hosted(cardwright, tmp_path):
    game = rules_of("crazy-eights").new_game(2, 1, turn_cap=1)
    while game.decision:
        game.choose(0)
    game.save(tmp_path / "over.json")
    run = cardwright("host", "--resume", tmp_path / "over.json")
    assert run.status == 2 and "That game is over" in run.err


def test_without_the_extra_it_says_what_to_install(cardwright, monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncssh", None)
    run = cardwright("host", ORCHARD)
    assert run.status == 2 and 'the "host" extra' in run.err
