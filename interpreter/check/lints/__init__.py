"""Warnings about rules that can be played, but are unlikely to be what their author meant."""

from interpreter.check.lints import (
    actors,
    answers,
    contradictions,
    customs,
    doers,
    endings,
    filters,
    idle,
    loops,
    options,
    secrets,
    triggers,
    unused,
)
from interpreter.check.lints.survey import Survey
from interpreter.check.report import Report
from interpreter.program.model import Program


def run(program: Program, report: Report) -> None:
    """The program must have no mistakes, and must include its tests: they count as uses."""
    survey = Survey(program)
    slips = (triggers, idle, customs, doers, actors, filters, contradictions)
    for lint in (*slips, loops, endings, unused, secrets, options, answers):
        lint.check(survey, report)
