"""Looking at the table. None of these changes anything."""

from collections.abc import Iterator

from interpreter import UsageError
from repl.table.additions import additions
from repl.table.catalogue import catalogue, details
from repl.table.console.base import Suggestion
from repl.table.input import matching, registry
from repl.table.input.registry import command
from repl.table.render import text
from repl.table.render.boards import table
from repl.table.seat import Seat

_LOG_LINES = 30
_MOST_CARDS = 6


def _titles(seat: Seat) -> Iterator[Suggestion]:
    return (Suggestion(one.title, one.title) for one in seat.view.board if one.title)


@command("board [PART]", "show the table, or one part of it", aliases=("b",), arguments=_titles)
def board(seat: Seat, part: str) -> None:
    view = seat.view
    if not part:
        return seat.screen.board(view)
    wanted = [at for at, one in enumerate(view.board) if matching.loosely(part, [one.title])]
    if not wanted:
        parts = seat.t(", ").join(one.text for one in _titles(seat))
        raise UsageError(seat.t("The board's parts are: {parts}", parts=parts))
    shown, is_wanted = [], False
    for at, panel in enumerate(view.board):
        is_wanted = at in wanted if panel.title else is_wanted
        shown += [panel] if is_wanted else []
    seat.screen.panels(view, shown)


def _cards(seat: Seat) -> Iterator[Suggestion]:
    for same_name in catalogue(seat.table.game.rules, seat.language).values():
        yield Suggestion(same_name[0].name, same_name[0].name, same_name[0].text)


@command("card NAME", "read any card; or give an option's number", arguments=_cards)
def card(seat: Seat, name: str) -> None:
    cards, options = catalogue(seat.table.game.rules, seat.language), seat.options
    number = matching.number_in(name)
    passed_over: list[str] = []
    if number is not None and number in seat.numbers:
        found = [one for one in (options[seat.numbered(number)].about,) if one in cards]
        if not found:
            raise UsageError(seat.t("Option {number} is not about a card.", number=number))
    elif not name:
        raise UsageError(seat.t("Which card? Type card and the start of its name."))
    else:
        names = [(declared, same[0].name) for declared, same in cards.items()]
        meant = matching.best(name, names) or matching.best(
            name, map(seat.language.spellings, cards)
        )
        found = [names[at][0] for at in meant]
        if near_to_hand := [] if name[0] in '"“「' else _near_to_hand(seat, name, names):
            exact = matching.best(name, names, exactly=True)
            passed_over = [names[at][1] for at in exact if names[at][0] not in near_to_hand]
            found = near_to_hand
    if not found:
        near = matching.nearest(name, (one.text for one in _cards(seat)))
        guess = seat.t('Did you mean "{name}"?', name=near) if near else ""
        raise UsageError(f"{seat.t('No card has that name.')} {guess}")
    if len(found) > _MOST_CARDS:
        listed = seat.t(", ").join(cards[one][0].name for one in found)
        return seat.say(f"{seat.t('That could mean:')} {listed}")
    asked = [one for declared in found if declared for one in cards[declared]]
    related = dict.fromkeys(it for one in asked for it in one.see_also if it.name not in found)
    more = [one for it in related for one in cards.get(it.name, ()) if one.definition is it]
    for one in asked + more[:_MOST_CARDS]:
        facts = text.styled(f"  {details(one, seat.table.game.rules, seat.language)}", "faint")
        seat.screen.paragraphs([[*text.styled(one.name, "thing"), *facts]], 4)
        if one.text:
            seat.screen.paragraphs((text.styled(f"  {row}") for row in one.text.split("\n")), 2)
    for other in passed_over:
        seat.say(seat.t('For the card called just that, type: card "{name}"', name=other), "faint")


def _near_to_hand(seat: Seat, typed: str, names: list[tuple[str, str]]) -> list[str]:
    """The cards that fit among the seat's options and its own hidden cards, or else in its log."""
    own = {*(one.about for one in seat.options), *(one.name for one in seat.view.sightings)}
    nearby = [own]
    if not matching.best(typed, names, exactly=True):
        nearby.append({span.card for line in seat.view.log for span in line.text.spans})
    for declared in nearby:
        known = [one for one in names if one[0] in declared]
        if found := matching.best(typed, known):
            return [known[at][0] for at in found]
    return []


@command("log [N|all|WORDS]", "show the last lines of the log, or those with some words")
def log(seat: Seat, which: str) -> None:
    lines = seat.view.log
    if (count := matching.number_in(which or str(_LOG_LINES))) is not None:
        lines = lines[max(0, len(lines) - count) :]
    elif which.casefold() != "all":
        wanted = matching.folded(which)
        lines = tuple(line for line in lines if wanted in matching.folded(line.text))
    seat.screen.log(seat.view, lines)
    if not lines:
        seat.say(seat.t("Nothing in the log fits."))


@command("recap", "show what has happened since your last turn", needs=["play"])
def recap(seat: Seat, _: str) -> None:
    view = seat.view
    earlier = [turn for turn in seat.own_turns if turn < view.turn]
    since = earlier[-1] if earlier else view.turn - view.players
    lines = [line for line in view.log if line.turn > since]
    seat.screen.log(view, lines)
    if not lines:
        seat.say(seat.t("Nothing has happened since your last turn."))


@command("secrets", "show what you know and others may not", aliases=("notes", "me"))
def secrets(seat: Seat, _: str) -> None:
    view, screen = seat.view, seat.screen
    places: dict[tuple[str, str], list[str]] = {}
    for seen in view.sightings:
        places.setdefault((seen.holder, seen.zone), []).append(seat.t(seen.name))
    told = view.private_lines
    if view.seat is not None and view.status:
        seat.say(view.status)
    if places:
        screen.heading(seat.t("What you can see"))
        rows = [
            [[text.styled(one, players=view.names)] for one in (*place, seat.t(", ").join(names))]
            for place, names in places.items()
        ]
        seat.console.write(table(rows, seat.console.width))
    if told:
        screen.heading(seat.t("What you were told"))
        screen.log(view, told, marked=False)
    if not (places or told):
        seat.say(seat.t("You know nothing that the others do not."))


@command("rules", "say how the game is played")
def rules(seat: Seat, _: str) -> None:
    game = seat.table.game.rules
    seat.screen.heading(seat.t(game.title))
    seat.say(seat.view.rules_text or seat.t("This game has no summary of its rules."))
    for line in additions(game, seat.language):
        seat.say(line, "strong")


@command("options", "ask the question again; Enter does the same", needs=["play"])
def options(seat: Seat, _: str) -> None:
    seat.ask_again()


def _usage(seat: Seat, one: registry.Command) -> text.Line:
    own = seat.language.command(one.name)
    return text.styled(f"{own and own + ' / '}{one.usage_in(seat.language)}", "key")


@command("help", "list these commands", aliases=("?", "h"))
def show_help(seat: Seat, _: str) -> None:
    if seat.console.is_full_screen:
        seat.say(
            seat.t(
                "Up and Down pick an option, and Enter takes it. Left and Right turn the pages. "
                "PgUp and PgDn scroll. Esc goes back. The mouse works too, and shows the card "
                "under it. Ctrl-P recalls what you typed."
            )
        )
    if "play" in seat.powers:
        seat.say(
            seat.t(
                "Answer with an option's number, or enough of its name. Tab lists the options "
                "with their cards' text. Give several answers at once with commas between."
            )
        )
    listed = sorted(registry.commands(seat.powers), key=lambda one: one.name)
    rows = [[[_usage(seat, one)], [text.styled(seat.t(one.summary))]] for one in listed]
    seat.console.write(table(rows, seat.console.width))
