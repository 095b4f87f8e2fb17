"""The pinned releases, and what is pinned of a saved game. `pin.py` adds a release."""

import json
import tarfile
from pathlib import Path

from repl.table.language import language_named

ARCHIVES = {path.name.split(".")[0]: path for path in Path(__file__).parent.glob("*.tar.xz")}


def saves():
    """Each pinned save, as its path among the unpacked releases."""
    for release, path in sorted(ARCHIVES.items()):
        with tarfile.open(path) as archive:
            names = sorted(archive.getnames())
        yield from (f"{release}/{name[2:]}" for name in names if name.startswith("./saves/"))


def seen(path):
    """The snapshot that the release itself took of a save."""
    return json.loads((path.parents[1] / "seen" / path.name).read_bytes())


def snapshot(game, path):
    """The result, the waiting question, and each seat's log; an onlooker's comes last."""
    code = json.loads(path.read_bytes())["notes"].get("language")
    game.voice = language_named(code, game.rules.bundle).voice()
    decision = game.decision
    taken = {
        "turn": game.turn,
        "winners": game.winners,
        "decision": decision and {**decision.to_dict(), "keys": list(decision.keys)},
        "logs": [
            [[line.turn, str(line.text), line.private] for line in game.view(seat).log]
            for seat in (*range(game.players), None)
        ],
    }
    return json.loads(json.dumps(taken))
