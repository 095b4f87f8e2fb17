"""Real processes, and a real Dask cluster on this computer."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from attrs import evolve

from interpreter.project.discovery import read_bundle
from interpreter.simulation import cluster, running
from interpreter.simulation.cores import cores
from interpreter.simulation.job import Job
from interpreter.simulation.playing import Player

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def player_of(duel, games):
    return Player(Job((read_bundle(duel),), games, 2, 1, ("random", "random")))


def test_the_report_does_not_depend_on_the_workers(report, pack):
    words = (
        "--compare",
        pack('card "Echo":\n  on play: you.total = 999999999 + you.seat * 2'),
        "--keep",
        2,
    )
    alone = report(*words, "--jobs", 1, games=60, status=1)
    assert report(*words, "--jobs", 3, games=60, status=1) == alone
    assert report(*words, "--seed", 3, games=60, status=1)["roles"] != alone["roles"]


def test_a_time_limit_gives_the_same_as_asking_for_fewer_games(duel):
    player = player_of(duel, 10**9)
    run = running.run(player, cores(player, 2), seconds=0.1)
    assert run.tally == player.play(range(run.tally.games)).tally


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_games_that_are_done(duel, jobs):
    def press(done):
        if done > 20:
            os.kill(os.getpid(), signal.SIGINT)

    player = player_of(duel, 10**9)
    run = running.run(player, cores(player, jobs), press)
    assert run.interrupted
    assert 20 < run.tally.games == run.tally.arms[0].lengths.total()
    assert multiprocessing.active_children() == []


def test_a_dead_process_ends_the_run_with_what_is_done(duel):
    def kill(done):
        for process in multiprocessing.active_children()[: done > 0]:
            process.kill()

    player = player_of(duel, 10**9)
    run = running.run(player, cores(player, 2), kill)
    assert "A worker process died" in run.lost
    assert run.tally.games > 0


@pytest.fixture
def dask(tmp_path):
    """Starts the `dask` command, away from the rule files."""
    pytest.importorskip("distributed")
    started = []

    def start(*words, code=Path(__file__).parents[2]):
        env = {**os.environ, "PYTHONPATH": str(code)}
        command = [sys.executable, "-m", "dask", *map(str, words), "--host", "127.0.0.1"]
        local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        started.append(
            subprocess.Popen(command + local, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_cluster_gives_the_same_result_though_a_worker_is_killed(
    dask, duel, tmp_path, simulate, report, monkeypatch, cardwright
):
    from distributed import Client

    card = tmp_path / "scheduler.json"
    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", card)
    with Client(scheduler_file=str(card), timeout=60, set_as_default=False) as client:
        address = client.scheduler.address
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.1)
            assert "has no workers" in simulate("--scheduler", address).err
        workers = [dask("worker", address, "--nthreads", 2, "--no-nanny") for _ in range(2)]
        client.wait_for_workers(2, timeout=60)
    assert report("--scheduler", address) == report()
    words = "-o", tmp_path / "learned", "--games", 4, "--scheduler", address
    assert "Saved in" in cardwright("train", duel, *words).out

    player, killed_at = player_of(duel, 1000), []
    (duel / "game.rules").unlink()

    def kill_a_worker(done):
        if done > 100 and not killed_at:
            workers[0].kill()
            killed_at.append(done)

    run = running.run(player, cluster.cluster(address, player.job), kill_a_worker)
    assert killed_at[0] < 1000
    assert (run.tally, run.lost) == (player.play(range(1000)).tally, "")

    endless = Player(evolve(player.job, games=10**9), player.rules)
    hired = cluster.cluster(address, endless.job)
    run = running.run(endless, hired, lambda done: done and scheduler.kill())
    assert run.lost
    assert run.tally.games > 0


def test_a_scheduler_or_worker_with_other_code_is_named(dask, duel, tmp_path, simulate):
    from distributed import Client

    def explanation(address):
        run = simulate("--scheduler", address)
        assert run.status == 2
        return run.err

    other = tmp_path / "other"
    (other / "interpreter").mkdir(parents=True)
    (other / "interpreter" / "__init__.py").touch()
    cards = [tmp_path / "ours.json", tmp_path / "other.json"]
    dask("scheduler", "--port", 0, "--scheduler-file", cards[0])
    dask("scheduler", "--port", 0, "--scheduler-file", cards[1], code=other)
    with Client(scheduler_file=str(cards[1]), timeout=60, set_as_default=False) as client:
        address = client.scheduler.address
    assert f"scheduler at {address} has another version of Cardwright" in explanation(address)

    with Client(scheduler_file=str(cards[0]), timeout=60, set_as_default=False) as client:
        address = client.scheduler.address
        dask("worker", address, "--nthreads", 1, "--no-nanny")
        client.wait_for_workers(1, timeout=60)
        player = player_of(duel, 10**9)
        with cluster.cluster(address, player.job) as workers:
            dask("worker", address, "--nthreads", 1, "--no-nanny", code=other)
            client.wait_for_workers(2, timeout=60)
            assert "The worker at" in explanation(address)
            late = running.run(player, nullcontext(workers))
    assert "has another version of Cardwright" in late.lost


def test_a_worker_with_other_code_plays_no_games(duel):
    with pytest.raises(running.WorkersLost, match="another version"):
        cluster._play("another fingerprint", player_of(duel, 1).job, range(1))


@pytest.mark.parametrize(
    "answer, has",
    [
        (Exception(repr(ModuleNotFoundError("No module named 'interpreter'"))), "no Cardwright."),
        (AttributeError("fingerprint"), "another version of Cardwright: 9.0, not "),
        ("another fingerprint", "another version of Cardwright: 9.0, not "),
    ],
)
def test_a_mismatch_says_what_is_installed(answer, has, monkeypatch):
    monkeypatch.setattr(cluster.metadata, "version", lambda _: "1.0")

    def run(function, *_):
        if function is cluster.fingerprint and isinstance(answer, Exception):
            raise answer
        return answer if function is cluster.fingerprint else "9.0"

    assert cluster._mismatch("It", run).startswith(f"It has {has}")


@pytest.mark.parametrize("accepts", [False, True])
def test_an_unreachable_scheduler_is_explained(simulate, monkeypatch, accepts):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if accepts:
            deaf.listen()
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        run = simulate("--scheduler", address)
    assert run.status == 2
    assert f"No Dask scheduler answers at {address}" in run.err


def test_a_missing_extra_is_explained(simulate, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "distributed>=" in simulate("--scheduler", "127.0.0.1:0").err
