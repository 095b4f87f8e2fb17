import json
from pathlib import Path

import pytest

GAME = """\
game "Tea Party":
  roles: guest

kind guest is thing
kind cake is thing
guest "Hatter" x2
cake "Queen's Tart":
  text: "Sweet."

verb set_up:
  pass

verb take_turns:
  give_turn to first(players)
  choose treat from all(cake) by active, asking "What will {active} eat?"
  say "{active} eats {treat} and {count(players)} bun{if count(players) == 1 then "" else "s"}."
  win [active]
"""
FRENCH = """\
translation "fr":
  "Tea Party": "Le goûter"
  "guest": "invité"
  "cake": "gâteau"
  "Hatter": "Chapelier"
  "Queen's Tart": "Tarte de la reine"
  "Sweet.": "Sucré."
  "What will {active} eat?": "Que mange {active} ?"
  "{active} eats {treat} and {count(players)} bun{if count(players) == 1 then "" else "s"}.": \
"{treat} et {count(players)} pains pour {active}."
  "s": "s"
"""
PACK = 'pack "Extras" for party\ncake "Scone":\n  text: "Dry."\n'


class Party:
    """A tiny game in the working folder, with a whole French translation."""

    french, pack = FRENCH, PACK

    def __init__(self, cardwright):
        self.run = cardwright
        self.write("party/game.rules", GAME)
        self.translate(FRENCH)

    def write(self, name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def translate(self, text):
        return self.write("party/lang/fr.rules", text)

    def edit(self, old, new, name="party/lang/fr.rules"):
        text = Path(name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def problems(self, *words):
        run = self.run("check", *(words or ["party"]), "--format", "json")
        found = json.loads(run.out)["diagnostics"]
        return [(one["code"], Path(one["file"]).as_posix(), one["line"]) for one in found]

    def watch(self, *words):
        return self.run("play", "party", "--humans", "0", "--bot", "random", "--lang", "fr", *words)


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def party(cardwright):
    return Party(cardwright)
