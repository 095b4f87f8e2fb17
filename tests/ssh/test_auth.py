"""Who gets in, and to what."""

import asyncio
import os
import re

import asyncssh
import pytest

from interpreter import CardwrightError
from repl.ssh import auth, keys
from tests.ssh.support import LOOPBACK, hosting, on_a_loop, until


@pytest.fixture
def key(tmp_path):
    return keys.host_key(tmp_path / "key")


@pytest.fixture
def codes(key):
    made = keys.Codes(key, 3)
    made.renew(0)
    made.renew(1)
    return made


def test_the_key_is_kept_and_is_private(key, tmp_path):
    path = tmp_path / "key"
    assert keys.host_key(path).get_fingerprint() == key.get_fingerprint()
    assert list(tmp_path.iterdir()) == [path]
    if os.name == "posix":
        assert path.stat().st_mode & 0o777 == 0o600
        path.chmod(0o644)
        with pytest.raises(CardwrightError, match="Other users"):
            keys.host_key(path)


def test_a_damaged_key_is_left_alone(key, tmp_path):
    path = tmp_path / "key"
    path.write_bytes(cut := path.read_bytes()[:100])
    with pytest.raises(CardwrightError, match="damaged"):
        keys.host_key(path)
    assert path.read_bytes() == cut


def test_a_code_may_be_typed_loosely(codes):
    code = codes.of(1)
    assert re.fullmatch(r"(\w{4}-){3}\w{4}", code) and codes.of(2) is None
    wide = "".join(chr(ord(char) + 0xFEE0) for char in code)
    for typed in (code, f" {code.upper()}\r", code.replace("-", " "), code.replace("-", "–"), wide):
        assert codes.seat_for(typed) == 1
    for typed in ("", "-", code[:-1], code + "a", "None", codes.salts[1], "é" * 100_000):
        assert codes.seat_for(typed) is None


def test_a_save_gives_the_same_codes_only_with_the_same_key(key, codes, tmp_path):
    assert keys.Codes(key, 3, codes.salts).of(0) == codes.of(0) != codes.of(1)
    assert keys.Codes(keys.host_key(tmp_path / "other"), 3, codes.salts).of(0) != codes.of(0)
    assert keys.Codes(key, 3, [1, {}, "\ud800"]).salts == [None] * 3


@on_a_loop
async def test_wrong_codes_slow_down_their_own_address_alone(codes, monkeypatch):
    monkeypatch.setattr(auth, "PAUSE", 1_000)
    told = []
    guard = auth.Authenticator(codes, lambda *news: told.append(news))
    guesser, friend = auth.Client("far", print), auth.Client("near", print)
    assert not await guard.admits(guesser, "wrong")
    for typed in ("wrong", codes.of(0)):
        trying = asyncio.create_task(guard.admits(auth.Client("far", print), typed))
        assert await guard.admits(friend, codes.of(0))
        assert not (await asyncio.wait([trying], timeout=0.02))[0]
        trying.cancel()
    assert told == [("far", 1)]


def test_a_crowd_pushes_out_its_own_and_guessers_first(codes):
    guard, gone = auth.Authenticator(codes, print), []
    guard.arrive(auth.Client("near", lambda: gone.append("friend")))
    guard.arrive(auth.Client("far", lambda: gone.append("idler")))
    for _ in range(100):
        guard.arrive(auth.Client("far", lambda: gone.append("guesser"), has_erred=True))
    assert gone == ["guesser"] * (102 - auth.MOST_WAITING)


@on_a_loop
async def test_a_guest_gets_in_past_guesses_and_idlers_from_the_same_address():
    async with hosting() as host:
        for _ in range(3):
            with pytest.raises(asyncssh.PermissionDenied):
                await host.connect("aaaa-bbbb-cccc-dddd")
        await host.sees("A wrong code came from 127.0.0.1")
        idlers = [await asyncio.open_connection(LOOPBACK, host.hosted.port) for _ in range(40)]
        await (await host.join(0)).sees("What do you do?")
        for _, writer in idlers:
            writer.close()


@on_a_loop
async def test_no_command_file_transfer_or_forwarding(tmp_path):
    reached = []
    listener = await asyncio.start_server(lambda *ends: reached.append(ends), LOOPBACK, 0)
    port, socket = listener.sockets[0].getsockname()[1], str(tmp_path / "socket")
    async with listener, hosting() as host:
        for attempt in (
            lambda ssh: ssh.run(f"touch {tmp_path}/ran"),
            lambda ssh: ssh.start_sftp_client(),
            lambda ssh: ssh.create_session(asyncssh.SSHClientSession, subsystem="other"),
            lambda ssh: ssh.open_connection(LOOPBACK, port),
            lambda ssh: ssh.open_unix_connection(socket),
            lambda ssh: ssh.forward_remote_port(LOOPBACK, 0, LOOPBACK, port),
            lambda ssh: ssh.forward_remote_path(socket, socket),
        ):
            async with host.connect(host.room.codes.of(0)) as connection:
                with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                    await attempt(connection)
        assert not reached and not list(tmp_path.iterdir()) and "is here" not in host.text


@on_a_loop
async def test_a_code_changed_since_it_was_typed_opens_nothing():
    async with hosting() as host, host.connect(host.room.codes.of(0)) as connection:
        await host.asks("kick 1", "The code for")
        assert (await connection.run()).stdout == ""
        await until(lambda: list(host.room.guests) == [None])
