"""The real command, over real sockets on this computer."""

import gzip
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus

from interpreter.referee import Autosave, Table
from repl.web import limits
from repl.web.front.assets import STATIC
from repl.web.messages import Close
from tests.referee.support import log, table_of, take
from tests.table.support import ORCHARD
from tests.web.support import Client, RefusedError, fetch, running_server

SLOW = """pack "Slow" for orchard
after interlude:
  if active.points > 0:
    repeat:
      repeat 2000 times: active.points += 0
      offer by active, quietly:
        "Nod": say "A nod."
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    (folder / "slow.rules").write_text(SLOW)
    # The lobby's games have no seed, so no bot must be able to stumble into a loop.
    rules = Path(ORCHARD, "game.rules").read_text(encoding="utf-8")
    (folder / "orchard").mkdir()
    (folder / "orchard/game.rules").write_text(rules.replace("repeat: you.", "you."), "utf-8")
    with running_server(folder, "orchard", "--pack", "slow.rules", "--seed", 1) as running:
        with running.lobby() as lobby:
            running.orchard = lobby.lobby["games"][-1]
        yield running
    assert running.errors == ""


def orchard(server, **wanted):
    host = server.table(game=server.orchard["id"], name="Ann", **wanted)
    return host.until(lambda: host.question or host.room["phase"] == "waiting")


def play_out(host):
    while not host.until(lambda: host.question or host.update["over"]).update["over"]:
        keys = [one["key"] for one in host.question["options"]]
        host.answer("Gamble" if "Gamble" in keys else keys[-1])


def test_a_game_on_the_command_line_is_ready_for_its_guests(server):
    _, own, invitation = server.links
    assert "Only this computer can join" in server.printed and "█" not in server.printed
    with Client(own).arrive() as host, Client(invitation).arrive() as guest:
        assert host.room["you"]["is_host"] and not guest.room["you"]["is_host"]
        assert host.room["links"]["invite"] == invitation
        host.ask("sit", name="Ann")
        guest.ask("sit", name="Ben")
        assert host.until(lambda: host.question).update["names"] == ["Ann", "Ben"]


def test_one_person_plays_a_whole_game_against_a_bot(server):
    with orchard(server, bot="easy") as host:
        assert host.ask("hint", question=host.question["id"])["key"]
        play_out(host)
        assert host.update["winners"] and any("Player 2" in line for line in host.log)


def test_the_lobby_offers_only_its_own_lists(server):
    assert [one["title"] for one in server.orchard["packs"]] == ["Slow"]
    game = server.orchard["id"]
    with server.lobby(lang="zh-TW") as lobby:
        assert "瘋狂八" in [one["title"] for one in lobby.lobby["games"]]
        assert lobby.ask("describe", game=game)["players"] == {"fewest": 2, "usual": 2, "most": 3}
        for wanted in (
            {"game": str(server.folder)},
            {"game": game, "packs": [str(server.folder / "slow.rules")]},
            {"game": game, "variants": ["../slow"]},
            {"game": game, "bot": "learned:slow.rules"},
            {"game": game, "players": 10**9},
            {"save": str(next((server.folder / "data").rglob("saves/*.json")))},
        ):
            with pytest.raises(RefusedError) as refused:
                lobby.ask("create", **wanted)
            assert refused.value.code in ("refused", "bad")


def test_the_lobby_closes_a_table_and_keeps_its_save(server):
    with orchard(server, humans=2) as host, server.lobby() as lobby:
        listed = lobby.lobby["tables"][0]
        assert (listed["table"], listed["names"], listed["free"]) == (host.table, ["Ann", ""], 1)
        [save, *_] = lobby.ask("saves")["saves"]
        assert lobby.ask("create", save=save["id"])["table"] == host.table
        lobby.ask("close", table=host.table)
        assert host.close_code() == Close.NO_TABLE
        assert host.table not in [one["table"] for one in lobby.lobby["tables"]]
        assert lobby.ask("create", save=save["id"], name="ann")["table"] != host.table


def test_a_token_opens_only_what_it_is_for(server):
    with orchard(server) as one, orchard(server) as other:
        for link, code in [
            (f"#t={one.table}&k={other.tokens[0]}", Close.NO_ENTRY),
            (f"#t={one.table}&k=é", Close.NO_ENTRY),
            (f"#k={one.tokens[0]}", Close.NO_ENTRY),
            (f"#t={'0' * 12}&k={one.tokens[0]}", Close.NO_TABLE),
            (f"#t=key&k={one.tokens[0]}", Close.NO_TABLE),
        ]:
            with Client(server.url + link) as stranger:
                assert (stranger.close_code(), stranger.messages) == (code, [])
        kept = [path for path in (server.folder / "data").rglob("*") if path.is_file()]
        secrets = [one.tokens[0], one.room["links"]["seat"].rpartition("=")[2]]
        assert not any(token.encode() in path.read_bytes() for path in kept for token in secrets)
        assert os.name != "posix" or not any(path.stat().st_mode & 0o077 for path in kept)


def test_only_its_own_page_and_names_are_answered(server):
    port = server.port
    assert fetch(server.url, host=f"localhost:{port}").status == 200
    assert fetch(server.url, host=f"rebound.test:{port}").status == 403
    assert fetch(server.url, origin="https://elsewhere.test").status == 403
    for origin in ("https://elsewhere.test", "null", f"http://127.0.0.1:{port + 1}"):
        with pytest.raises(InvalidStatus, match="403"):
            Client(server.lobby_link, origin=origin)
    server.lobby(origin=server.url.rstrip("/")).socket.close()


def test_the_page_is_compressed_and_can_load_nothing_from_elsewhere(server):
    page = fetch(server.url, accept_encoding="gzip")
    policy = page.getheader("content-security-policy")
    assert b"<html" in gzip.decompress(page.body)
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    assert page.getheader("referrer-policy") == "no-referrer"
    assert fetch(server.url, if_none_match=page.getheader("etag")).status == 304
    assert fetch(f"{server.url}fonts/text.ttf").body[:4] == b"\0\1\0\0"


def test_styles_come_as_one_file_and_scripts_without_their_comments(server):
    styles = fetch(f"{server.url}static/styles/page.css").body
    for path in (STATIC / "styles").glob("*.css"):
        assert (path.read_bytes() in styles) == (path.name != "page.css")
    sent = fetch(f"{server.url}static/app.js").body.decode().splitlines()
    source = (STATIC / "app.js").read_text(encoding="utf-8").splitlines()
    assert sent == ["" if line.startswith(("//", "/**")) else line for line in source]


@pytest.mark.parametrize(
    "path",
    [
        *("static/../site.py", "static/..%2f..%2flang/zh-TW.rules", "static//index.html"),
        *("static/%00", "static/", "strings/...json", "fonts/..%2fx.ttf"),
        "t/..%2fkey/cards/x/en/index.json",
    ],
)
def test_no_url_leads_to_another_file(server, path):
    assert fetch(server.url + path).status == 404


def test_cards_are_drawn_for_those_at_the_table(server):
    with orchard(server) as host:
        url = server.url + host.room["cards"]
        assert json.loads(fetch(url).body)["things"]["Pêche"]["name"] == "Pêche"
        face = fetch(url.replace("index.json", f"picture.svg?side=front&name={quote('Pêche')}"))
        assert b"Soft." in face.body and "sandbox" in face.getheader("content-security-policy")
        assert fetch(url.replace("index.json", "picture.svg?side=front&name=x")).status == 404
        assert fetch(url.replace("/cards/", "/cards/x")).status == 404
        assert fetch(url.replace("/en/", "/fr/")).status == 404


def test_a_socket_that_sends_too_much_is_closed(server):
    with orchard(server) as host, host.again() as large, host.again() as fast:
        large.send("say", text="x" * limits.MESSAGE_BYTES)
        assert large.close_code() == 1009
        for _ in range(limits.MESSAGES_AT_ONCE * 5):
            fast.socket.socket.sendall(b'\x81\x8f\0\0\0\0{"type":"ping"}')
        assert fast.close_code() == Close.TOO_FAST
        host.answer()


def test_a_pack_that_loops_holds_up_no_other_table(server):
    packs = [server.orchard["packs"][0]["id"]]
    with orchard(server, packs=packs) as looping, orchard(server, packs=packs) as second:
        for one in (looping, second):
            one.send("answer", question=one.question["id"], key="Gamble")
        with orchard(server, bot="easy") as host:
            host.answer("Rest")
            host.until(lambda: "Player 2 looks up." in host.log and host.question)
        for one in (looping, second):
            assert one.arrive().room["phase"] == "playing" and one.question is None
            one.ask("close")


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_a_table_outlives_its_worker_and_its_server(server):
    with orchard(server, bot="easy") as host:
        host.answer("Pick")
        host.until(lambda: host.question)
        lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        children = [int(pid) for one in lists for pid in one.read_text().split()]
        for pid in children:
            if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes():
                os.kill(pid, signal.SIGKILL)
        assert host.close_code() == Close.FAULT
    with host.again() as back:
        assert back.log == host.log
        back.answer("Gamble")
        back.until(lambda: back.question or back.update["over"])
    lobby_link = server.lobby_link
    server.restart(how=signal.SIGKILL)
    with host.again() as restarted:
        assert restarted.log == back.log and server.lobby_link == lobby_link
        command = restarted.ask("save")["command"]
    assert command.startswith("cardwright resume orchard-")


def test_a_save_goes_from_terminal_to_browser_and_back(tmp_path):
    table = table_of(humans=2, autosave=Autosave(path := tmp_path / "friday.json"))
    table.rename(1, "Ben")
    table.notes["stubs"] = ["salt", None]
    take(table, "Gamble")
    opener = tmp_path / "browser"
    opener.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/new; mv {tmp_path}/new {tmp_path}/opened')
    opener.chmod(0o700)
    with running_server(tmp_path, "--resume", path, env={"BROWSER": str(opener)}) as server:
        while not (tmp_path / "opened").exists():
            time.sleep(0.05)
        launched = (tmp_path / "opened").read_text().strip()
        with Client(launched).arrive() as host, Client(server.links[2]).arrive() as ben:
            assert launched not in server.links and host.tokens[0] in server.links[1]
            with Client(launched) as late:
                assert late.close_code() == Close.NO_ENTRY
            assert ben.ask("sit", name="ben")["seat"] == 1
            host.ask("sit", name="Ann")
            while not ben.arrive().question or ben.question["is_stop"]:
                (ben if ben.question else host.arrive()).answer()
            ben.answer("Pick")
            assert server.stop(signal.SIGINT) == 0 and ben.close_code() == 1012
    after = Table.resume(path)
    assert "ben picks a fruit." in log(after) and after.notes["stubs"] == ["salt", None]
    assert server.errors == ""


@pytest.mark.parametrize(
    "words, told",
    [
        (["--players", "3"], "--players is for one table"),
        (["--seed", "0"], "--seed is for one table"),
        (["--bot", "clever"], 'no bot "clever"'),
        (["--pack", "nowhere"], 'no pack called "nowhere"'),
        (["--url", "example.org/games"], "such as https://"),
        ([ORCHARD, "--humans", "9"], "--humans is 0 to 2"),
        (["x", "--resume", "--seed", "1"], "cannot go with --resume"),
    ],
)
def test_wrong_usage(cardwright, words, told):
    run = cardwright("serve", "--port", 0, *words)
    assert run.status == 2 and told in run.err


def test_a_port_in_use(cardwright):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cardwright("serve", "--port", taken.getsockname()[1])
    assert run.status == 1 and "Choose another with --port" in run.err
