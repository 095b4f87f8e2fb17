"""`cardwright test`: run the tests that are written in rule files."""

from argparse import ArgumentParser, Namespace

from attrs import Factory, define

from interpreter import limits
from interpreter.authoring.testing import TestResult, run_test
from interpreter.errors import RulesError, UsageError
from interpreter.program.coverage import can_fire
from interpreter.program.model import Ability
from interpreter.runtime.game import Rules
from interpreter.syntax.diagnostic import Diagnostic, distinct
from repl import terminal
from repl.commands.check import explain
from repl.status import FINE, PROBLEMS
from repl.targets import Target, add_path_arguments, targets_from
from repl.watching import watch

_LAST_EVENTS = 25
_LAST_SKIPS = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_path_arguments(parser)
    parser.add_argument("-k", metavar="TEXT", default="", help="only tests with this in the title")
    parser.add_argument("--coverage", action="store_true", help="list abilities that no test fired")
    summary = "name the tests that pass, and show all the events of those that fail"
    parser.add_argument("-v", "--verbose", action="store_true", help=summary)


def run(args: Namespace) -> int:
    return watch(args, _test) if args.watch else _test(args)


@define
class _Tally:
    """Abilities go by their place, since each variant is a program of its own."""

    mistakes: list[Diagnostic]
    passed: int = 0
    failed: int = 0
    abilities: dict[str, Ability] = Factory(dict)
    fired: set[str] = Factory(set)


def _test(args: Namespace) -> int:
    targets, mistakes = targets_from(args)
    tally = _Tally(mistakes)
    for target in targets:
        try:
            _run_target(target, args, tally)
        except RulesError as error:
            tally.mistakes += error.diagnostics
    if tally.mistakes:
        explain(distinct(tally.mistakes))
        terminal.show("Tests run only when their rules have no errors.")
    elif args.k and not tally.passed + tally.failed:
        raise UsageError(f'No test has "{args.k}" in its title.')
    elif args.coverage:
        _show_coverage(tally)
    if tally.passed or tally.failed:
        summary = f"{tally.passed} passed, {tally.failed} failed."
        terminal.show(summary, "bad" if tally.failed else "good")
    elif not tally.mistakes:
        terminal.show('There are no tests here. One begins:  test "What it shows":', "warning")
    return PROBLEMS if tally.failed or tally.mistakes else FINE


def _run_target(target: Target, args: Namespace, tally: _Tally) -> None:
    rules = Rules.from_bundle(target.read(), tests=True)
    for ability in rules.program.abilities:
        if target.covers(ability.span) and can_fire(ability):
            tally.abilities[ability.span.place] = ability
    endless = 0
    for test in rules.program.tests:
        if target.covers(test.span) and args.k.casefold() in test.title.casefold():
            result = run_test(rules, test)
            tally.fired.update(ability.span.place for ability in result.fired)
            tally.passed += result.failure is None
            tally.failed += result.failure is not None
            _show_result(result, args.verbose)
            endless += result.failure is not None and result.failure.code == "endless-rule"
            if endless == limits.ENDLESS_TESTS:
                terminal.show(f"{endless} tests never ended, so the rest were not run.", "warning")
                return


def _show_result(result: TestResult, verbose: bool) -> None:
    if result.failure is None:
        if verbose:
            terminal.show(f"passed  {result.test.title}")
        return
    terminal.show(f"FAILED  {result.test.title}", "bad")
    terminal.show_diagnostics([result.failure])
    if events := result.events if verbose else result.events[-_LAST_EVENTS:]:
        terminal.show("  What led there:")
        if hidden := len(result.events) - len(events):
            terminal.show(f"    (-v shows {terminal.counted(hidden, 'earlier event')})", "faint")
            # A step that was skipped is the likeliest cause, however long ago.
            skipped = [one.strip() for one in result.events[:hidden] if one.strip().startswith("(")]
            events = [*skipped[-_LAST_SKIPS:], *(["..."] if skipped else []), *events]
        for event in events:
            terminal.show(f"    {event}")
        terminal.show()


def _show_coverage(tally: _Tally) -> None:
    missed = [ability for place, ability in tally.abilities.items() if place not in tally.fired]
    if missed:
        terminal.show("No test fired these:", "warning")
    for ability in sorted(missed, key=lambda one: (one.span.source.path, one.span.line)):
        home = f"{ability.home.name}:  " if ability.home else ""
        terminal.show(f"  {ability.span.place}  {home}{ability.span.line_text.strip()}")
    total = len(tally.abilities)
    terminal.show(f"Abilities fired: {total - len(missed)} of {total}.")
