"""`cardwright import`: make a pack from a spreadsheet of cards, or bring one up to date."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from interpreter import RulesError, shell
from repl import terminal
from repl.arguments import folder_as_typed, title_for
from repl.importing.importer import Outcome, import_cards
from repl.importing.notes import Topic, some
from repl.status import FINE, PROBLEMS

_MOST_NOTES = 40


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a .csv, .tsv, .txt, .xlsx or .ods file of cards")
    add("--for", dest="game", help="the game that the cards are for (default: a new game)")
    add("--output", "-o", type=Path, required=True, metavar="FOLDER", help="to make, or to update")
    add("--sheet", metavar="NAME", help="read only this sheet of a workbook")
    add("--title", help="the name of a new pack or game (default: from the folder's name)")


def run(args: Namespace) -> int:
    title = title_for(args.output, args.title)
    try:
        outcome = import_cards(args.file, args.output, args.game, title, args.sheet)
    except RulesError as error:
        terminal.show_error(error)
        terminal.show("Nothing was written, because of the above.", file=sys.stderr)
        return PROBLEMS
    _tell_notes(outcome)
    _tell_cards(outcome)
    _say_what_next(outcome, args.output)
    return FINE


def _tell_notes(outcome: Outcome) -> None:
    for topic in Topic:
        if lines := outcome.notes.lines(topic):
            terminal.show(f"{topic.value}:", "warning" if topic is Topic.TO_CHECK else "strong")
            for line in lines[:_MOST_NOTES]:
                terminal.show(f"  {line}")
            if lines[_MOST_NOTES:]:
                terminal.show(f"  And {len(lines) - _MOST_NOTES:,} more.")


def _tell_cards(outcome: Outcome) -> None:
    cards, kinds = outcome.cards, Counter[str]()
    for card in cards:
        kinds[card.kind] += card.copies
    listed = some([f"{count:,} {kind}" for kind, count in kinds.most_common()], 12)
    terminal.show("Cards:", "strong")
    terminal.show(f"  {len(cards):,} different, {kinds.total():,} with their copies: {listed}")
    unwritten = [card.name for card in cards if card.is_unwritten]
    terminal.show(f"  Ready to play: {len(cards) - len(unwritten):,}")
    if unwritten:
        terminal.show(f"  Unwritten, with no effect yet: {len(unwritten):,} ({some(unwritten)})")


def _say_what_next(outcome: Outcome, folder: Path) -> None:
    if not outcome.written:
        terminal.show(f"\n{folder} already agrees with the sheet.", "good")
        return
    terminal.show(f"\nWrote {some([str(folder / name) for name in outcome.written])}.", "good")
    here = folder_as_typed(folder)
    roles = outcome.roles
    cast = f" --cast {shell.quote(roles[0])}" if len(roles) == 1 else ""
    steps = {
        f"cardwright check {here}": "lists what is left to write",
        f"cardwright cards {here} --derived": "shows what each card's rules do",
        f"cardwright play {here}{cast}": "plays it",
    }
    for command, purpose in steps.items():
        terminal.show(f"  {command:{max(map(len, steps))}}  # {purpose}")
