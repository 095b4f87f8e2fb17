"""`cardwright check`: explain every mistake before play."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from interpreter.check.compose import check_bundle
from interpreter.errors import RulesError
from interpreter.syntax.diagnostic import Diagnostic
from repl import terminal
from repl.arguments import add_format_argument
from repl.commands import FINE, PROBLEMS
from repl.targets import Target, add_path_arguments, targets_from


def add_arguments(parser: ArgumentParser) -> None:
    add_path_arguments(parser)
    add_format_argument(parser)


def run(args: Namespace) -> int:
    targets, found = targets_from(args)
    for target in targets:
        found += diagnose(target)
    diagnostics = list({str(one): one for one in found}.values())
    errors = sum(one.severity == "error" for one in diagnostics)
    if args.format == "json":
        terminal.show_json({"diagnostics": [one.to_dict() for one in diagnostics]})
    else:
        terminal.show_diagnostics(diagnostics)
        terminal.show(f"{terminal.counted(errors, 'error')}." if errors else "No mistakes found.")
    return PROBLEMS if errors else FINE


def diagnose(target: Target) -> Iterable[Diagnostic]:
    try:
        return check_bundle(target.read(), tests=True)[1]
    except RulesError as error:
        return error.diagnostics
