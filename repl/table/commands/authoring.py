"""`reload` and `record`: between a sandbox game and its rule files."""

import os
from itertools import count
from pathlib import Path

from interpreter import PlayError, Rules, RulesError, UsageError, shell
from interpreter.authoring.recording import record
from interpreter.authoring.reloading import Difference, Reloaded, reloaded
from interpreter.errors import WriteError
from interpreter.files import create_file
from interpreter.project.bundle import SUFFIX, TEST_SUFFIX
from repl.table.commands.sandbox import show_mistakes
from repl.table.input import matching
from repl.table.input.registry import command
from repl.table.render import text
from repl.table.seat import Seat
from repl.table.sources import Sources, is_shipped

_LONGEST_NAME = 60


def _sources(seat: Seat) -> Sources:
    sources = Sources.from_notes(seat.table.notes)
    if sources is None:
        raise UsageError(seat.t("This works only in a new sandbox game, or its own autosave."))
    return sources


@command("reload", "play this game again under the edited rule files", needs=["sandbox"])
def reload(seat: Seat, _: str) -> None:
    game = seat.table.game
    try:
        bundle = _sources(seat).read()
        if bundle.to_dict() == game.rules.bundle.to_dict():
            return seat.say(seat.t("No rule file has changed."))
        result = reloaded(game, Rules.from_bundle(bundle, sandbox=True))
    except (RulesError, PlayError, UsageError) as error:
        show_mistakes(seat, error)
        return seat.say(seat.t("The game goes on under the rules it had."))
    known = {(one.code, one.message) for one in game.rules.warnings}
    for warning in result.game.rules.warnings:
        if (warning.code, warning.message) not in known:
            show_mistakes(seat, RulesError([warning]))
    if result.difference is not None:
        _show_difference(seat, result.difference)
    if not result.lost:
        return _adopt(seat, result)
    if result.error is not None:
        show_mistakes(seat, result.error)
    stop = seat.t(
        'In turn {turn}, the answer "{answer}" no longer fits.',
        turn=result.game.turn,
        answer=result.misfit.rpartition("}: ")[2].partition("\n")[0],
    )
    ask = seat.t("Go back to there, and drop the answers from it on ({count})?", count=result.lost)
    seat.confirm(f"{stop} {ask}", lambda: _adopt(seat, result))


def _show_difference(seat: Seat, difference: Difference) -> None:
    turn, nothing = difference.turn, seat.t("(nothing)")
    headings = {
        "log": seat.t("The game first differs in turn {turn}:", turn=turn),
        "options": seat.t("The options first differ in turn {turn}:", turn=turn),
        "position": seat.t("The log is the same, but the position differs:"),
    }
    seat.say(headings[difference.sort] if turn else seat.t("The set-up differs:"), "warning")
    seat.say("  " + seat.t("before: {what}", what=difference.before or nothing), hang=10)
    seat.say("  " + seat.t("now:    {what}", what=difference.after or nothing), hang=10)


def _adopt(seat: Seat, result: Reloaded) -> None:
    result.game.trace(seat.table.game.state.tracer)
    seat.table.replace(result.game)
    if result.difference is None and not result.lost:
        seat.say(seat.t("Reloaded. The game so far is the same under the new rules."), "good")
    else:
        seat.say(seat.t("Reloaded. It is turn {turn}.", turn=result.game.turn), "good")
        seat.redraw()


@command("record [TITLE]", "write this position to a file, as a test", needs=["sandbox"])
def record_test(seat: Seat, title: str) -> None:
    game, sources = seat.table.game, _sources(seat)
    title = title.strip('"') or f"Turn {game.turn} of a sandbox game"
    recording, folder = record(game, title), sources.own_folder
    stem = "-".join(matching.words_of(title))[:_LONGEST_NAME] or "recorded"
    suffix = TEST_SUFFIX if folder else SUFFIX
    names = (f"{stem}{f'-{nth}' * (nth > 1)}{suffix}" for nth in count(1))
    path = next(one for name in names if not os.path.lexists(one := Path(folder or "", name)))
    content = recording.test if folder else recording.header + recording.test
    try:
        create_file(path, content.encode(errors="replace"))
    except WriteError as error:
        failure = seat.t("Cannot write {file}: {cause}.", file=path, cause=error.reason)
        raise UsageError(failure) from None
    for what in recording.left_out:
        seat.say(seat.t("Not recorded: {what}", what=what), "warning")
    seat.say(seat.t("Recorded. Add what happens next and what you expect, then run:"), "good")
    words = ["cardwright", "test", *([] if folder or is_shipped(sources.game) else [sources.game])]
    words += [path, *(word for one in sources.packs if not folder for word in ("--pack", one))]
    seat.console.write([text.styled("  " + shell.join(words))])
