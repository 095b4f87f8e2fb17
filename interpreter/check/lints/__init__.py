"""Warnings about rules that can be played, but are unlikely to be what their author meant."""

from interpreter.check.lints import (
    actors,
    answers,
    contradictions,
    customs,
    doers,
    endings,
    filters,
    hidden_words,
    idle,
    loops,
    options,
    sealed,
    secrets,
    triggers,
    unused,
)
from interpreter.check.lints.survey import Survey
from interpreter.check.report import Report
from interpreter.program.model import Program


def run(program: Program, report: Report, *, with_tests: bool) -> None:
    """Most need a program with no mistakes, and with its tests, which count as uses."""
    if with_tests or not report.is_clean:
        hidden_words.check(program, report)
    if report.is_clean:
        sealed.check(program, report)  # even for play: it says whether bots can be trusted
    if not (with_tests and report.is_clean):
        return
    survey = Survey(program)
    slips = (triggers, idle, customs, doers, actors, filters, contradictions)
    for lint in (*slips, loops, endings, unused, secrets, options, answers):
        lint.check(survey, report)
