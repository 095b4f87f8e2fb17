"""No command destroys a file that it did not make."""

import errno
import json
import os
from pathlib import Path

import pytest

from interpreter import SaveError, load, resume

CARDS = ("cards", "my-game")
SIMULATE = ("simulate", "my-game", "--games", 2, "--jobs", 1, "--bot", "random", "--seed", 1)
OUTPUTS = {
    "card list": [(*CARDS, "--format", form) for form in ("json", "csv")],
    "print sheets": [(*CARDS, "--format", "html")],
    "report": [(*SIMULATE, "--format", form) for form in ("text", "json", "csv", "html")],
}


@pytest.fixture
def game(write):
    return load("my-game").new_game(seed=1)


def test_an_output_replaces_its_own_type_and_no_other(cardwright, game):
    game.save("out")
    earlier = [("save", Path("out").read_bytes())]
    earlier += [("own", own) for own in (b"name,cost\r\nA,1\r\n", b'[{"name": 1}]', b"\xff\0\r")]
    for name, commands in OUTPUTS.items():
        for words in commands:
            assert cardwright(*words, "-o", "out", "--force").status == 0
            earlier.append((name, Path("out").read_bytes()))
    for name, (words, *_) in OUTPUTS.items():
        for other, data in earlier:
            Path("out").write_bytes(data)
            run = cardwright(*words, "-o", "out")
            if other == name:
                assert run.status == 0, run.err
            else:
                assert (run.status, run.out, Path("out").read_bytes()) == (1, "", data)
                assert "--force" in run.err


def test_a_card_list_is_recognised_in_any_language(cardwright, game):
    for language in ("zh-TW", "en", "zh-TW"):
        assert cardwright(*CARDS, "--lang", language, "-o", "cards.csv").status == 0


def test_a_simulation_keeps_the_saves_that_are_in_its_folder(cardwright, game):
    def saves(*more):
        run = cardwright(*SIMULATE, "--turn-cap", 1, "--saves", ".", "--format", "json", *more)
        return json.loads(run.out)["mishaps"][0]["saves"]

    first, second = saves()
    game.save(first)
    mine = Path(first).read_bytes()
    assert saves() == saves() == [first.replace(".json", "-2.json"), second]
    assert Path(first).read_bytes() == mine and len(list(Path().glob("*.json"))) == 3
    assert saves("--force") == [first, second] and resume(first).hit_turn_cap


def test_the_api_saves_only_over_an_intact_save(game):
    path = Path("game.json")
    game.save(path)
    game.save(path)
    save = path.read_bytes()
    newer = json.dumps({**json.loads(save), "version": 99}).encode()
    for data in (b"my novel", b"[]", b"{}", save[:-9], save.replace(b"my-game", b"edited"), newer):
        path.write_bytes(data)
        with pytest.raises(SaveError, match="it exists, and is not a save"):
            game.save(path)
        assert path.read_bytes() == data
    game.save(path, force=True)
    path.chmod(0o444)
    with pytest.raises(SaveError, match="read-only"):
        game.save(path, force=True)
    assert path.read_bytes() == save


@pytest.mark.parametrize(
    "words", [("new", "game", "games/second"), ("translate", "my-game", "--lang", "fr")]
)
def test_a_full_disk_leaves_no_half_made_folder(cardwright, write, monkeypatch, words):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = sorted(Path().rglob("*"))
    monkeypatch.setattr(os, "fsync", disk_full)
    run = cardwright(*words)
    assert (run.status, sorted(Path().rglob("*"))) == (1, before)
    assert "No space left" in run.err


def test_a_read_only_translation_is_left_alone(cardwright, write):
    path = write("my-game/lang/fr.rules", 'translation "fr":\n  "name": "nom"\n')
    path.chmod(0o444)
    run = cardwright("translate", "my-game", "--lang", "fr")
    assert run.status == 1 and "read-only" in run.err
    assert path.read_text().count("\n") == 2


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_fmt_keeps_what_a_windows_editor_saves(cardwright, write, mark):
    path = write("cards.rules", mark + b'card  "A" :\r\n\tcost:1')
    assert cardwright("fmt", path).status == 0
    assert path.read_bytes() == mark + b'card "A":\r\n  cost: 1\r\n'
    assert cardwright("fmt", "--check", path).status == 0
