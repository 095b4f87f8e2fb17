"""How many shipped cards come back from their text alone, and how long a large import takes.

python -m tests.benchmarks.importing [--verbose]
"""

import csv
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from attrs import evolve

from interpreter import Rules, load
from interpreter.describe import derived_text, written_text
from interpreter.project.bundle import Folder, RuleFile
from interpreter.project.discovery import find_game, shipped_games
from repl.importing.mapping import read_mapping
from repl.importing.matching.matcher import Matcher
from repl.importing.matching.precedents import roles_of
from repl.importing.matching.subjects import Subject
from repl.importing.values import required_fields

ROWS = 5_000
NOT_CARDS = {"game", "deck", "pile", "symbol", "location", "villain"}


def cards_with_text(program):
    things = (one for one in program.definitions if written_text(program, one))
    return [one for one in things if NOT_CARDS.isdisjoint(k.name for k in one.kind.lineage)]


def stats(program, thing):
    """The lines that a sheet's other columns would give: those that a card cannot do without."""
    fields = [one for one in required_fields(program, thing.kind) if not one.derived]
    return {one.name: thing.formula(one).expr.span.line_text.partition(":")[2] for one in fields}


def outcomes(game, *, alone):
    """With `alone`, each card is matched as if it, and its model, were not shipped."""
    rules, mapping = load(game), read_mapping(find_game(game))
    program, matched = rules.program, {}
    matcher = Matcher(rules, mapping, program.definitions)
    for thing in cards_with_text(program):
        if alone:
            model = thing.node.like.text if thing.node.like else None
            others = (one for one in program.definitions if one is not thing and one.name != model)
            matcher = Matcher(rules, mapping, others)
        roles, text = roles_of(program, thing), written_text(program, thing)
        named = tuple(program.definitions.first(name) for name, _ in roles)
        settings = (("activation", "0"),) if "Activate:" in text else ()
        (match,) = matcher.match([Subject(thing.name, thing.kind, text, settings, named, roles)])
        body = [line for rule in match.rules or () for line in rule]
        if settings and not any(line.startswith("activation") for line in body):
            body.append("activation: 0")
        matched[thing] = None if match.rules is None else body
    lines = [f'pack "Again" for {game}']
    for at, (thing, body) in enumerate(matched.items()):
        if body is not None:
            lines += [f'{thing.kind.name} "again {at}":', '  text: ""']
            lines += [f"  {line}" for line in body]
            lines += [f"  {name}:{value}" for name, value in stats(program, thing).items()]
    pack = Folder("again", (RuleFile("again.rules", "\n".join(lines)),), "again")
    again = Rules.from_bundle(evolve(rules.bundle, packs=(pack,))).program
    for at, (thing, found) in enumerate(matched.items()):
        was = derived_text(program, thing)
        now = "" if found is None else derived_text(again, again.definitions.first(f"again {at}"))
        yield (
            thing,
            "unwritten" if found is None else "same" if now == was else "different",
            was,
            now,
        )


def shares():
    for game in shipped_games():
        for alone in (False, True):
            found = list(outcomes(game, alone=alone))
            if found:
                counts = Counter(outcome for _, outcome, _, _ in found)
                print(
                    f"{game}, {'each left out' if alone else 'as shipped'}: {len(found)}",
                    dict(counts),
                )
            for thing, outcome, was, now in found:
                if outcome == "different" or ("--verbose" in sys.argv and outcome != "same"):
                    print(f"  {thing.name}: {outcome}\n    was: {was}\n    now: {now}")


def big_sheet(path):
    """Every text is different. Half of them become rules."""
    with path.open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Count", "Name", "Type", "Cost", "Strength", "Text", "Deck", "Artist"])
        for at in range(ROWS):
            kind, strength, text, deck = [
                ("Effect", "", f"Gain {at} Power. Draw two cards.", "Villain"),
                ("Ally", 3, f"When he is played, gain {at} Power.", "Villain"),
                ("Item", "", f"Put {at} pearls on a Hero at this location, then sing.", "Villain"),
                ("Hero", 4, f"Whenever the tide turns, the Villain counts to {at}.", "Fate"),
            ][at % 4]
            cost = at % 5 if deck == "Villain" else ""
            sheet.writerow(
                [1 + at % 2, f"Card {at}", kind, cost, strength, text, deck, f"A{at % 9}"]
            )


def timings():
    with tempfile.TemporaryDirectory() as folder:
        big_sheet(sheet := Path(folder, "big.csv"))
        for label, words in (
            ("for a game", ["--for", "villainous", "-o", Path(folder, "pack")]),
            ("again", ["-o", Path(folder, "pack")]),
            ("as a new game", ["-o", Path(folder, "game")]),
        ):
            before = os.times()
            command = [sys.executable, "-m", "repl", "import", sheet, *words]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            spent = sum(os.times()[2:4]) - sum(before[2:4])
            print(f"{ROWS:,} rows, {label}: {spent:.1f} s of CPU")


if __name__ == "__main__":
    shares()
    timings()
