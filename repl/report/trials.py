"""What a report says of the cards and roles that were tried with and without."""

from collections.abc import Iterator
from math import ceil

from interpreter.simulation.trials.evidence import FEWEST_PAIRS
from interpreter.simulation.trials.pairs import ROUNDS_AHEAD
from interpreter.simulation.verdicts import Data
from repl.report.blocks import Bar, Block, Paragraph, Row, Section, Table, Verbatim, listed
from repl.report.gains import signed
from repl.terminal import Style, counted

_WORDS = {
    "too-strong": "too strong",
    "useless": "useless",
    "not-tested": "not tested",
    "not-sure": "not sure",
    "harmless": "in line",
}
OUT_OF_LINE = ("too-strong", "useless")
_MOST_TOLD = 3


def word_for(one: Data) -> str:
    is_weak = one["verdict"] == "useless" and (one["sort"] == "role" or one["changed"])
    return "too weak" if is_weak else _WORDS[one["verdict"]]


def _whole(share: float | None) -> str:
    return "-" if share is None else f"{round(100 * share)}%"


def _points(change: float) -> str:
    return signed(100 * change)


def span(worth: Data) -> str:
    return f"{_points(worth['low'])} to {_points(worth['high'])}"


def table(heading: str, rows: list[tuple[str, Data]]) -> Table:
    worths = [abs(one["worth"]["value"]) for _, one in rows if one["worth"]]
    reach = min(1, ceil(10 * max(worths, default=0) + 3) / 10)
    headings = [heading, "Games", "Without", "With", "Worth", "95% range"]
    return Table(headings, [_row(*row) for row in rows], 1, (-reach, reach), "+.0%")


def _row(label: str, one: Data) -> Row:
    worth = one["worth"] if one["verdict"] != "not-tested" else None
    figures = (
        [_whole(one["without"]), _whole(one["with"]), _points(worth["value"]), span(worth)]
        if worth
        else ["-"] * 4
    )
    return Row(
        [label, f"{one['pairs']:,}", *figures],
        Bar(worth["value"], worth["low"], worth["high"], 0.0) if worth else None,
        word_for(one),
        one["verdict"] in OUT_OF_LINE,
    )


def notes(tried: list[Data]) -> Iterator[Block]:
    words = ["Each game was played twice."]
    for sort, meaning in (
        ("card", "A card's worth is the points of win rate that getting it adds"),
        ("role", "A role's worth is the points by which it outdoes the game's own in its seat"),
    ):
        if lines := next((one["lines"] for one in tried if one["sort"] == sort), None):
            words.append(f"{meaning}: in line is {_points(lines[0])} to {_points(lines[1])}.")
    if any(one["lead"] is not None for one in tried):
        words.append("It is worked out from the final scores, which tell more than wins alone.")
    yield Paragraph(" ".join(words), "faint")
    if failed := next((one for one in tried if one["failures"]), None):
        count = counted(sum(one["failures"] for one in tried), "trial")
        yield Paragraph(f"Left out, as a rule failed: {count}.", "bad")
        yield Verbatim(failed["failure"])


def sections(data: Data) -> Iterator[Section]:
    if tried := [one for one in data["trials"] if one["trials"]]:
        heading = " or ".join(sorted({one["sort"] for one in tried})).capitalize()
        rows = [(one["name"], one) for one in _in_order(tried)]
        yield Section("What each is worth", [table(heading, rows), *notes(tried)])


def _in_order(tried: list[Data]) -> list[Data]:
    return sorted(tried, key=lambda one: list(_WORDS).index(one["verdict"]))


def summary(data: Data) -> Iterator[Paragraph]:
    tried = _in_order(data["trials"])
    for verdict, word in _WORDS.items():
        alike = [one for one in tried if one["verdict"] == verdict]
        if verdict in OUT_OF_LINE or len(alike) <= _MOST_TOLD:
            yield from (Paragraph(sentence(one, one["name"]), _style(verdict)) for one in alike)
        else:
            names = listed([one["name"] for one in alike])
            yield Paragraph(f"{word.capitalize()}: {names}.", _style(verdict))
    if any(one["verdict"] == "not-sure" for one in tried):
        yield Paragraph("More games would settle it. Give the run longer, as with --minutes 10.")


def _style(verdict: str) -> Style:
    return "good" if verdict == "harmless" else "plain" if verdict == "not-sure" else "warning"


def sentence(one: Data, name: str) -> str:
    verdict = one["verdict"]
    if verdict == "not-tested":
        return f"{name} is not tested: {_why_untested(one)}."
    opening = f"Not sure about {name}" if verdict == "not-sure" else f"{name} is {word_for(one)}"
    urged = ""
    if free := one["passed_over"]:
        urged = (
            f" The bots were made to use it, having done so in only {free['used']} of the "
            f"{counted(free['offered'], 'game')} in which they could."
        )
    return f"{opening}: {_grounds(one)}.{urged}"


def _grounds(one: Data) -> str:
    if one["pairs"] < FEWEST_PAIRS:
        return (
            f"it was tried in {counted(one['pairs'], 'game')}, and a verdict needs {FEWEST_PAIRS}"
        )
    if one["grounds"] == "no-effect":
        idle = one["no_effect"]
        games = f"{idle['games']} of the {counted(idle['of'], 'game')} in which it was played"
        return f"{games} went just the same without its abilities"
    who = "it wins" if one["sort"] == "role" else "whoever gets it wins"
    twin = "the game's own roles in its seat" if one["sort"] == "role" else "without it"
    twin = "with the game's own version" if one["changed"] else twin
    joint = "for" if one["sort"] == "role" and not one["changed"] else "in the same games"
    rates = f"{who} {_whole(one['with'])}, against {_whole(one['without'])} {joint} {twin}"
    if one["grounds"] in ("gain", "later-gain"):
        own = f"a play changes its player's score by {signed(one['gain'])}"
        if one["grounds"] == "later-gain":
            change = signed(one["later_gain"])
            own = f"in {ROUNDS_AHEAD} rounds it changes its holder's score by {change}"
        others = "a play of another card of its deck gives {} to {}"
        return f"{own}, where {others.format(*map(signed, one['peer_gains']))}; and {rates}"
    if one["lead"] is not None:
        rates += f", and their final lead changes by {one['lead']:+.1f}"
    return f"{rates} (worth {span(one['worth'])} points)"


def _why_untested(one: Data) -> str:
    if not one["trials"]:
        return "the run ended before its first trial"
    if 2 * one["failures"] > one["trials"]:
        return f"a rule failed in {one['failures']} of its {counted(one['trials'], 'trial')}"
    if one["sort"] == "role":
        if one["pairs"]:
            return f"it played only {counted(one['pairs'], 'game')}"
        return "it needs a free seat, and one of the game's own roles of its team to stand in"
    if not one["pairs"]:
        return f"nobody got it in {counted(one['trials'], 'game')}. It may be out of their reach"
    had = f"{counted(one['pairs'], 'game')} in which somebody had it"
    if not one["offered"] and not one["used"]:
        return (
            f"it could never be played, in {had}. It may cost too much, or need what never happens"
        )
    if one["used"] == one["pairs"]:
        return f"there {'was' if one['pairs'] == 1 else 'were'} only {had}"
    return f"it was played in only {one['used']} of the {had}"
