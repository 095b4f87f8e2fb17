"""Write the saves of the present format again:  python -m tests.saves.regenerate

Run it only while that format is unreleased. Later releases must open these files as they are.
"""

import json
import random
from pathlib import Path

from interpreter import load
from interpreter.runtime.saves import VERSION
from repl.table.referee import Referee
from repl.table.seating import Seating

GAMES = {
    "shadow-hunters": ("night-market", 6, None),
    "villainous": ("snow-queen", 3, ["The Snow Queen", "Jafar", "Ursula"]),
}
TURNS = 12


def position(game):
    """Enough to tell that a save opened where it was left."""
    view = game.view(0)
    return {
        "turn": game.turn,
        "status": str(view.status),
        "options": list(game.decision.keys),
        "log": [str(line.text) for line in view.log[-5:]],
    }


def main():
    folder, positions = Path(__file__).with_name(f"v{VERSION}"), {}
    folder.mkdir(exist_ok=True)
    for name, (pack, players, cast) in GAMES.items():
        game, chance = load(name, [pack]).new_game(players, 1, cast), random.Random(1)
        referee = Referee(game, Seating.of(players, 1, ["random"]))
        while True:
            while referee.step():
                pass
            if game.turn >= TURNS:
                break
            referee.answer(0, chance.randrange(len(game.decision.options)))
        game.save(folder / f"{name}.json", referee.all_notes())
        positions[name] = position(game)
    (folder / "positions.txt").write_text(json.dumps(positions, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
