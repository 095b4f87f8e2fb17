"""`cardwright check`: explain every mistake before play."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from interpreter.errors import RulesError
from interpreter.runtime.rules import Rules
from interpreter.runtime.warnings import rule_warnings
from interpreter.syntax.diagnostic import Diagnostic
from repl import terminal
from repl.arguments import add_format_argument
from repl.commands import FINE, PROBLEMS
from repl.targets import Target, add_path_arguments, targets_from
from repl.watching import watch


def add_arguments(parser: ArgumentParser) -> None:
    add_path_arguments(parser)
    add_format_argument(parser)


def run(args: Namespace) -> int:
    return watch(args, _check, quiet=args.format == "json") if args.watch else _check(args)


def _check(args: Namespace) -> int:
    targets, found = targets_from(args)
    for target in targets:
        found += diagnose(target)
    diagnostics = distinct(found)
    if args.format == "json":
        terminal.show_json({"diagnostics": [one.to_dict() for one in diagnostics]})
    else:
        explain(diagnostics)
    return PROBLEMS if any(one.severity == "error" for one in diagnostics) else FINE


def diagnose(target: Target) -> Iterable[Diagnostic]:
    try:
        rules = Rules.from_bundle(target.read(), tests=True)
        return [*rules.warnings, *rule_warnings(rules)]
    except RulesError as error:
        return error.diagnostics


def distinct(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """A mistake in a game is found again with each of its variants."""
    first: dict[object, Diagnostic] = {}
    for one in diagnostics:
        first.setdefault((one.span.place, one.span.column, one.code, one.message), one)
    return list(first.values())


def explain(diagnostics: list[Diagnostic]) -> None:
    terminal.show_diagnostics(diagnostics)
    severities = [one.severity for one in diagnostics]
    counts = [terminal.counted(severities.count(sort), sort) for sort in sorted(set(severities))]
    if counts:
        terminal.show(f"Found {' and '.join(counts)}.", "strong")
    else:
        terminal.show("No mistakes found.", "good")
