"""Pin a release: in a checkout of it, run  python -m tests.releases.pin OUTPUT.tar.xz

The archive holds saves made by the release's own commands, what each seat saw in them, and the
release's rule files and docs. It is never made again: later releases must open it as it is.
"""

import asyncio
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import asyncssh

from interpreter import load, resume
from interpreter.runtime.saves.format import digest
from tests.releases.corpus import snapshot

ROOT = Path(__file__).parents[2]
CARDWRIGHT = [sys.executable, "-m", "repl"]
SANDBOX = """\
put "Chainsaw" into p1.gear
rolls 6, 2
until end_turn of p1:
modify p1.attack_bonus by +2

deal 3 to p2
1
1
"""


def games():
    """Each save's name, the words after `cardwright play`, and how many lines are typed."""
    sizes = {"shadow-hunters": range(4, 9), "villainous": range(2, 7), "crazy-eights": range(2, 8)}
    for game, counts in sizes.items():
        for count in counts:
            lines = {"shadow-hunters": 6, "villainous": 12 + 2 * count}.get(game, 2)
            yield f"{game}-{count}-half", f"{game} --players {count}", lines
            if game != "villainous" or count <= 3:
                yield f"{game}-{count}-over", f"{game} --players {count} --humans 0", 0
    for name, variants in {
        "english": "en-bob en-bryan en-charles en-daniel en-david en-loot en-unknown",
        "basic": "basic-ten declared-win vampire-once mirror-all-shadows",
        "expansion": "expansion-ten charles-once",
        "initials": "one-per-initial no-bob-7-8",
    }.items():
        words = " ".join(f"--variant {variant}" for variant in variants.split())
        yield f"variants-{name}", f"shadow-hunters --players 7 {words}", 10_000
    yield "night-market-half", "night-market --players 6", 25
    yield "night-market-over", "night-market --players 8 --humans 0", 0
    yield "snow-queen-half", "snow-queen --players 3 --cast Snow,Jafar,Ursula", 40
    yield "snow-queen-over", "snow-queen --cast Snow,Hook --humans 0", 0
    yield "hearts-over", "villainous --cast Hearts,Maleficent --humans 0", 0
    yield "one-keyboard", "shadow-hunters --humans 3 --names Ann,Ben,小明", 40
    yield "shadow-hunters-zh-TW", "shadow-hunters --lang zh-TW", 20
    yield "villainous-zh-TW", "villainous --lang zh-TW", 40
    yield "sandbox", "shadow-hunters --sandbox --cast Franklin", 0


def play(folder, seed, name, words, lines):
    chance = random.Random(seed)
    typed = "".join(f"{chance.choice([1, 1, 1, 2, 2, 3])}\n" for _ in range(lines))
    options = ["--seed", str(seed), "--bot", "greedy", "--save", folder / f"{name}.json"]
    subprocess.run(
        [*CARDWRIGHT, "play", *words.split(), *options],
        input=(SANDBOX * ("--sandbox" in words) + typed).encode(),
        stdout=subprocess.DEVNULL,
        check=True,
        timeout=300,
    )


async def host(path):
    """The host and one guest each type 1 a few times."""
    words = "host shadow-hunters --play --port 0 --seed 3 --bot greedy --brisk --save"
    table = await asyncio.create_subprocess_exec(
        *CARDWRIGHT, *words.split(), path, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    shown = (await table.stdout.readuntil(b"fingerprint")).decode()
    reading = asyncio.create_task(table.stdout.read())
    port, code = re.search(r"-p (\d+)", shown)[1], re.search(r"(\w{4}-){3}\w{4}", shown)[0]
    guest = {"username": "guest", "password": code, "known_hosts": None, "client_keys": None}
    async with asyncssh.connect("127.0.0.1", int(port), **guest) as connection:
        seat = await connection.create_process()
        for _ in range(12):
            await asyncio.sleep(0.5)
            seat.stdin.write("1\n")
            table.stdin.write(b"1\n")
        table.stdin.write(b"quit\n")
        table.stdin.close()
        await reading


def through_the_api(folder):
    """Random answers reach corners that bots avoid."""
    for game, players, answers in (("shadow-hunters", 8, 9_999), ("villainous", 6, 1_500)):
        played, chance = load(game).new_game(players, 1), random.Random(1)
        for _ in range(answers):
            if played.decision is not None:
                played.choose(chance.randrange(len(played.decision.options)))
        played.save(folder / f"api-{game}.json")


def without_local_paths(path):
    """A sandbox game notes where its rules were read from."""
    content = json.loads(path.read_bytes())
    del content["digest"]
    content["notes"]["sources"][0] = ["rules/shadow-hunters"]
    path.write_text(json.dumps({**content, "digest": digest(content)}), encoding="utf-8")


def anonymous(entry):
    return entry.replace(uname="", gname="", mtime=0, deep=False)


def main(output):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = str(Path(scratch, "home"))
        top = Path(scratch, "corpus")
        (saves := top / "saves").mkdir(parents=True)
        (top / "seen").mkdir()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda one: play(saves, one[0], *one[1]), enumerate(games(), 1)))
        asyncio.run(asyncio.wait_for(host(saves / "hosted.json"), 60))
        through_the_api(saves)
        without_local_paths(saves / "sandbox.json")
        for path in saves.iterdir():
            seen = json.dumps(snapshot(resume(path), path), ensure_ascii=False)
            (top / "seen" / path.name).write_text(seen, encoding="utf-8")
        for name in ("rules", "docs", "tests/commands/cookbook"):
            shutil.copytree(ROOT / name, top / Path(name).name)
        shutil.copy(ROOT / "README.md", top)
        with tarfile.open(output, "w:xz", preset=9) as archive:
            archive.add(top, ".", filter=anonymous)


if __name__ == "__main__":
    main(sys.argv[1])
