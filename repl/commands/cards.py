"""`cardwright cards`: list a game's cards."""

from argparse import ArgumentParser, Namespace

from interpreter import Rules
from interpreter.catalogue import cards_of
from repl import terminal
from repl.arguments import add_format_argument, add_game_arguments, bundle_from
from repl.commands import FINE


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    add_format_argument(parser)


def run(args: Namespace) -> int:
    cards = cards_of(Rules.from_bundle(bundle_from(args)))
    if args.format == "json":
        keys = ("name", "kind", "copies", "fields", "text")
        terminal.show_json([{key: getattr(card, key) for key in keys} for card in cards])
        return FINE
    for card in cards:
        terminal.show(f"{card.name} x{card.copies} ({card.kind})", "strong")
        terminal.show(f"  {card.text}")
    return FINE
