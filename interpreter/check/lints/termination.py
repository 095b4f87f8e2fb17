"""Games that could never end, because they leave out a step that the runtime waits for."""

from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Goal


def check(analysis: Analysis, report: Report) -> None:
    program = analysis.program
    in_tests = set(ir.walk(*(step for test in program.tests for step in test.body)))

    def is_done(verb: str) -> bool:
        return not in_tests.issuperset(analysis.calls[program.verbs.first(verb)])

    goals = (one for one in program.abilities if isinstance(one, Goal) and not one.shares_only)
    if (goal := next(goals, None)) and not is_done("check_goals"):
        message = 'a "win when" is only tested by the step "check_goals", which nothing does'
        hint = "Add it wherever someone could have won, such as the end of a turn:  check_goals"
        report.warning("never-ends", goal.span, message, hint)
    steps = ir.walk(*program.verbs.first("take_turns").body)
    loop = next((step for step in steps if isinstance(step, ir.Repeat)), None)
    if loop and not is_done("give_turn"):
        message = 'nothing does "give_turn", so nobody is "active" and no turn cap can stop this'
        hint = "Begin each turn with:  give_turn to you"
        report.warning("never-ends", loop.span, message, hint)
