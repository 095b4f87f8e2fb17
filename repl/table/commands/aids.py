"""Help with playing: the notebook, hints and the guide."""

from collections.abc import Iterator
from functools import cache

from interpreter import UsageError
from interpreter.referee import Rival
from repl.table.catalogue import catalogue
from repl.table.console.base import Suggestion
from repl.table.input import matching
from repl.table.input.registry import command
from repl.table.render import aids, text
from repl.table.seat import Seat


def _rivals(seat: Seat) -> Iterator[Suggestion]:
    names = seat.view.names
    return (Suggestion(name, name) for at, name in enumerate(names) if at != seat.number)


def _meant(
    seat: Seat, typed: str, rivals: tuple[Rival, ...], *, exactly: bool = False
) -> Rival | None:
    names = [
        [
            one.name,
            f"p{one.seat + 1}",
            str(one.seat + 1),
            *(role.name for role in one.roles if one.is_seen),
        ]
        for one in rivals
    ]
    found = matching.best(typed, names, exactly=exactly)
    return rivals[found[0]] if len(found) == 1 else None


def _no_such_rival(seat: Seat) -> UsageError:
    names = seat.t(", ").join(one.text for one in _rivals(seat))
    return UsageError(seat.t("Name one of the other players: {players}.", players=names))


@command(
    "notebook [PLAYER]",
    "show who each player could be, and what you were told of them",
    needs=["play"],
    arguments=_rivals,
)
def notebook(seat: Seat, typed: str) -> None:
    view, rivals = seat.view, seat.table.notebook(seat.number, seat.view.voice)
    if typed:
        if (rival := _meant(seat, typed, rivals)) is None:
            raise _no_such_rival(seat)
        rivals = (rival,)
    seat.screen.heading(seat.t("Your notebook"))
    for rival in rivals:
        seat.screen.paragraphs(aids.rival_lines(rival, view, seat.language), 4)
    cards = catalogue(seat.table.game.rules, seat.language)
    cited = dict.fromkeys(clue.card for one in rivals for clue in one.clues if clue.card in cards)
    for card in (cards[name][0] for name in cited if len(cards[name]) == 1):
        line = [*text.styled(card.name, "thing"), *text.styled(f" · {card.text}", "faint")]
        seat.screen.paragraphs([line], 4)


@command(
    "mark PLAYER [WORDS]",
    "write your own note on a player in your notebook",
    needs=["play"],
    arguments=_rivals,
)
def mark(seat: Seat, typed: str) -> None:
    assert seat.number is not None
    words, rivals = typed.split(), seat.table.notebook(seat.number, seat.view.voice)
    # A name can have several words, and its first alone may be enough.
    tries = [*((cut, True) for cut in range(min(len(words), 4), 0, -1)), (1, False)]
    for cut, exactly in tries:
        if rival := _meant(seat, " ".join(words[:cut]), rivals, exactly=exactly):
            note = " ".join(words[cut:])
            seat.table.mark(seat.number, rival.seat, note)
            if not note:
                return seat.say(seat.t("Your mark on {player} is gone.", player=rival.name))
            return seat.say(seat.t("Marked {player}: {mark}", player=rival.name, mark=note))
    raise _no_such_rival(seat)


@command("hint", "ask what a bot would choose, knowing only what you know", needs=["play"])
def hint(seat: Seat, _: str) -> None:
    if seat.number is None or not seat.options:
        raise UsageError(seat.t("You are not being asked anything now."))
    think = cache(seat.table.hinter(seat.number, seat.question_id))
    seat.console.wait_for(think)
    key = think()
    number, option = next(
        pair for pair in zip(seat.numbers, seat.options, strict=True) if pair[1].key == key
    )
    name = matching.title_of(option) + seat.warning(option)
    seat.console.point_at(seat.numbered(number))
    seat.say(seat.t("A bot would choose {number}: {option}", number=number, option=name), "good")


@command(
    "guide [on|off]",
    "explain each sort of question the first time that it comes",
    needs=["play"],
    arguments=lambda _: [Suggestion("on", "on"), Suggestion("off", "off")],
)
def guide(seat: Seat, setting: str) -> None:
    assert seat.number is not None
    if setting.casefold() not in ("", "on", "off"):
        raise UsageError(seat.t("Type guide on, or guide off."))
    is_wanted = setting.casefold() == "on" if setting else not seat.table.guide(seat.number)
    if seat.table.guide(seat.number, is_wanted):
        seat.say(seat.t("The guide is on. Type guide off when you have had enough."))
        seat.show_tips(seat.view)
    elif is_wanted:
        raise UsageError(seat.t("This game has no guide. Type rules for a summary."))
    else:
        seat.say(seat.t("The guide is off."))
