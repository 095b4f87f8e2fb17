"""One fuzz case for the prompt: an evening of options, commands, statements and junk."""

import re
from typing import get_args

from interpreter.project.discovery import shipped_games
from repl.table.input import registry
from tests.fuzz.commands import run_command, scratch_folder
from tests.fuzz.mutations import pick_target
from tests.fuzz.oracles import assert_inert, noting
from tests.syntax.samples import mutated

_MODES = ([], [], ["--sandbox"], ["--sandbox"], ["--lang", "zh-TW"])
ODD = [
    *("", " ", "0", "-1", "99", "1.5", "１", "²", "٣", "1 2", "1,2", "9" * 5_000, "all", "on", "?"),
    *("y", "n", "p", "not", '"', "'", "\\", "(", "[", "{0}", "%s", "*", "\x1b[2J", "\0", "\t"),
    *("\u202e", "\ud800", "名", "🎲", "a" * 5_000, "a " * 2_000, "p1", "p2", "you", "players"),
]


def _line(prompt, chance, statements):
    known = registry.commands(set(get_args(registry.Power)))
    names = [one.name for one in known if one.name != "quit"]
    typed = chance.choice(["", "", f"{chance.choice(names)} ", f"{chance.choice(names)} "])
    offered = [one[0] for one in prompt.suggest(typed)] if prompt.suggest else []
    parts = [offered, offered, ODD, statements, list("1112234")]
    typed += chance.choice(chance.choice(parts) or ODD)
    if chance.random() < 0.3:
        typed = mutated(typed, chance).replace("\n", " ")
    # `save` writes where it is told to, so it is kept to the scratch folder.
    return re.sub(r"[/~]|\.\.", "", typed) if "sav" in typed.casefold() else typed


def _keyboard(chance, statements, typed):
    def type_one(prompt):
        typed.append("1" if chance.random() < 0.25 else _line(prompt, chance, statements))
        start = typed[-1][: chance.randint(0, len(typed[-1]))]
        for line in prompt.toolbar(start) if prompt.toolbar else ():
            assert_inert("".join(words for _, words in line))
        list(prompt.suggest(start) if prompt.suggest else ())
        return typed[-1]

    return type_one


def random_evening(chance, game=None, lines=150):
    game = game or chance.choice(shipped_games())
    files = pick_target(chance, game).bundle.game.files
    statements = [line.strip() for file in files for line in re.findall("\n  +.*", file.text)]
    words = ["play", game, "--bot", "random", "--seed", str(chance.randrange(1000))]
    words += ["--humans", chance.choice("1112"), *chance.choice(_MODES)]
    typed, columns = [], chance.choice([1, 20, 40, 80, 80, 200])
    keys = _keyboard(chance, statements, typed)
    with noting(lambda: f"{words}, {columns} columns: {typed[-3:]!r:.600}"), scratch_folder():
        if run_command([*words, "--save", "game.json"], [keys] * lines, columns):
            return "refused"
        run_command(["replay", "game.json"], [keys] * (lines // 5), columns)
    return "played"
