"""Games of Market, their saves in both formats, and stand-ins for a later version."""

import json
from pathlib import Path

from interpreter import Rules
from interpreter.runtime.resuming import open_save
from interpreter.runtime.saves import format1_checksum, logs, writer
from interpreter.runtime.saves.format import digest
from tests.shipped import rules_of

MARKET = str(Path(__file__).parent / "market")
# Every sort of option, and every sort of value that a checksum names.
TOUR = (
    *("1 Buy", "2 Pinch", "2 ?", "3 Wave", "3 Rob {victim}: p1"),
    *("1 Sell", "1 0", "1 Done", "2 Stow", "2 1", "3 Boast", "3 1", "1 Work"),
)


def answer(game, *moves):
    """A move is a seat from 1, then a key or an index. Other questions are passed."""
    for move in moves:
        seat, key = move.split(" ", 1)
        while (decision := game.decision).seat + 1 != int(seat) or not (
            key.isdigit() or key in decision.keys
        ):
            assert decision.can_pass, (move, decision)
            game.choose(len(decision.options) - 1)
        game.choose(int(key) if key.isdigit() else decision.keys.index(key))
    return game


def played(*moves, sandbox=False):
    rules = rules_of(MARKET)
    rules = Rules.from_bundle(rules.bundle, sandbox=True) if sandbox else rules
    return answer(rules.new_game(seed=1), *moves)


def content_of(game, version=2, notes=None):
    content = writer.to_dict(game.to_save(notes or {}))
    if version == 1:
        for name in ("questions", "end", "winners", "log"):
            del content[name]
        moments = game.moment.with_keys()
        keys = [{"do": one.answer} if isinstance(one.answer, str) else one.key for one in moments]
        content |= {
            "version": 1,
            "answers": keys,
            "checksum": format1_checksum.checksum(game.state),
        }
    return sealed(content)


def sealed(content):
    content = {name: value for name, value in content.items() if name != "digest"}
    return content | {"digest": digest(content)}


def write_save(path, content, *changes):
    """Each change is a text of the game's rules, and what a later version would make of it."""
    for old, new in changes:
        files = content["rules"]["game"]["files"]
        assert any(old in text for text in files.values())
        files |= {name: text.replace(old, new) for name, text in files.items()}
    path.write_text(json.dumps(sealed(content)), encoding="utf-8")
    return path


def reopened(path, game, version, *changes):
    return open_save(write_save(path, content_of(game, version), *changes))[1]


def logs_of(game):
    """An onlooker's comes last."""
    return [
        [(line.turn, str(line.text), line.private) for line in game.view(seat).log]
        for seat in (*range(game.players), None)
    ]


def saved_logs(save):
    """The same, as a save holds them."""
    return [
        [(line.turn, line.text, line.private) for line in logs.read_by(save.log, seat)]
        for seat in (*range(save.setup.players), None)
    ]


def table_of(game):
    """All that each seat can see."""
    return [game.view(seat).to_dict() for seat in range(game.players)]
