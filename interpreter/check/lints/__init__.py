"""Warnings about rules that can be played, but are unlikely to be what their author meant."""

from interpreter.check.lints import (
    answers,
    contradictions,
    conventions,
    copies,
    durations,
    filters,
    implied_player,
    loops,
    missing_player,
    no_effect,
    no_holder,
    open_bids,
    shadowing,
    strategies,
    termination,
    timing,
    triggers,
    unused,
    unwritten,
)
from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program.model import Program


def run(program: Program, report: Report, *, with_tests: bool) -> None:
    """Most need a program with no mistakes, and with its tests, which count as uses."""
    if with_tests or not report.is_clean:
        shadowing.check(program, report)
    if not (with_tests and report.is_clean):
        return
    analysis = Analysis(program)
    likely_mistakes = (
        triggers,
        no_effect,
        conventions,
        copies,
        implied_player,
        missing_player,
        no_holder,
        filters,
        contradictions,
        timing,
        durations,
    )
    for lint in (
        *likely_mistakes,
        loops,
        termination,
        strategies,
        unused,
        open_bids,
        answers,
        unwritten,
    ):
        lint.check(analysis, report)
