"""One fuzz case for saves: damaged bytes, or altered contents under a fresh digest."""

import json
from functools import cache
from pathlib import Path
from random import Random

from interpreter import Rules
from interpreter.project.discovery import read_bundle, shipped_games
from interpreter.runtime.saves.format import digest
from tests.fuzz.commands import run_command, scratch_folder
from tests.fuzz.mutations import garble, reword
from tests.fuzz.oracles import noting
from tests.saves.support import content_of

ODD = [
    *(None, True, 0, -1, 1, 2, 7, 10**30, -(10**30), 1.5, float("nan"), float("inf")),
    *("", "..", "../x.rules", "/x", "a\0b", "\x1b[2J\x9b\u202e", "\ud800", "{0}{x.y}%s", "x" * 999),
    *("search", "greedy", "zh-TW", "lang/x.rules", "Pass", "game.rules", "1" * 5_000),
    *([], {}, [[]], [None] * 3, [{}], {"do": "shuffle"}, {"do": "win players"}, {"do": "\x1b("}),
]


@cache
def _saved(name, answers, version):
    rules = Rules.from_bundle(read_bundle(name), sandbox=answers == 3)
    game = rules.new_game(seed=answers, turn_cap=50)
    chance = Random(answers)
    while game.decision and game.moment.count < answers:
        game.choose(chance.randrange(len(game.decision.options)))
    bots = [None] + ["random"] * (game.players - 1)
    notes = {"bots": bots, "names": ["Ada"], "language": "en", "title": name, "turn": 1}
    return json.dumps(content_of(game, version, notes | {"over": False, "autosave": True}))


def _alter(holder, chance, depth=0):
    """Changes one thing somewhere inside a list or dict, and says what."""
    key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if depth == 0 and chance.random() < 0.5:
        key = chance.choice(["notes", "answers", "rules", "log", "questions"])
    old = holder[key] if isinstance(holder, list) else holder.get(key)
    if old and isinstance(old, dict | list) and chance.random() < 0.85:
        return f"{key!r} {_alter(old, chance, depth + 1)}"
    way, odd = chance.random(), json.loads(json.dumps(chance.choice(ODD)))
    if isinstance(old, str) and way < 0.5:
        lines = old.split("\n")
        chance.choice([garble, reword])(lines, chance)
        holder[key] = "\n".join(lines)
        return f"{key!r} has {set(lines) - set(old.split(chr(10)))}"
    if way < 0.8:
        holder[key] = odd
        return f"{key!r} = {odd!r:.60}"
    if isinstance(holder, list):
        holder.insert(key, odd) if way < 0.9 else holder.pop(key)
    else:
        holder[str(odd)] = holder.pop(key, None)
    return f"{key!r} makes way for {odd!r:.60}"


def _damaged(data, chance):
    at, length = chance.randrange(len(data)), chance.choice([0, 1, 1, 20, len(data)])
    return data[:at] + chance.randbytes(chance.randrange(3)) + data[at + length :]


def spoilt_save(chance, game=None):
    small = "crazy-eights"  # a save's own faults are the same in every game
    name = game or chance.choice([small] * 8 + shipped_games())
    text = _saved(name, chance.choice([0, 3, 30]), chance.choice([1, 2, 2]))
    changes = ["bytes"]
    if chance.random() < 0.1:
        data = _damaged(text.encode(), chance)
    else:
        content = json.loads(text)
        changes = [_alter(content, chance) for _ in range(chance.choice([1, 1, 2]))]
        content.pop("digest", None)
        data = json.dumps(content | {"digest": digest(content)}).encode()
    with noting(f"{name}: {changes}"), scratch_folder():
        path = Path("cardwright/saves/game.json")
        path.parent.mkdir(parents=True)
        path.write_bytes(data)
        run_command(["resume", "--list"])
        run_command(["replay", "game"], ["next 3", "end", "back"])
        run_command(["replay", "game", "--log"])
        status = run_command(["resume", "game"], ["1", "board", "undo", "1", "log all"])
        assert all(one.parent == path.parent for one in Path().rglob("*") if one.is_file())
    return "refused" if status else "played"
