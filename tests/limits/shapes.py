"""What the catalogues of hostile rules are built from."""

import textwrap
from collections.abc import Callable
from typing import NamedTuple

# One question, so that there is something to save, and then the shape's own verb `run`.
GAME = """game "Yard"
kind card:
  worth: number = 1
each player:
  coins: number = 0
  table: zone of card, in play
  hand: zone of card, seen by owner
pile: zone of card
verb set_up: say "Ready."
verb take_turns:
  give_turn to first(players)
  for each you in [active]:
    wait
    run
    wait
  win players
verb wait:
  choose _number from [1, 2]
"""
TEST = 'test "It runs":\n  run\n'
IDLE = "verb run: pass\n"


class Shape(NamedTuple):
    """`make` gives a pack's text, or files by name. `code` is the refusal due, if any."""

    code: str | None
    make: Callable[[], str | dict[str, str]] | str
    bot: str = "greedy"
    # Commands that do much honest work here, so that only their memory is held to the cap.
    slow: tuple[str, ...] = ()

    def write(self, folder):
        made = self.make if isinstance(self.make, str) else self.make()
        own = {"own.rules": textwrap.dedent(made)} if isinstance(made, str) else made
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in {"game.rules": GAME, "own.test.rules": TEST, **own}.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, "utf-8")
        return folder


def numbered(line, count):
    """`line` for each number, which it has as <n>, and the one after as <m>."""
    return "".join(
        line.replace("<n>", str(n)).replace("<m>", str(n + 1)) + "\n" for n in range(count)
    )


def spread(text, files):
    """The same text in many files. <f> is the file's number."""
    return {"own.rules": IDLE} | {f"f{n}.rules": text.replace("<f>", str(n)) for n in range(files)}
