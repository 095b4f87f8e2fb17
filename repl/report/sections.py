"""What a report says, section by section."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from pathlib import PurePath

from interpreter.shell import quote
from interpreter.simulation.verdicts import Data
from repl.report import gains, matchups, trials, tuning
from repl.report.blocks import (
    Bar,
    Block,
    Bullets,
    Histogram,
    Paragraph,
    Row,
    Section,
    Table,
    Verbatim,
    listed,
    percent,
    points,
)
from repl.report.summary import BEYOND_NOISE, changes_of, seats_of, summary
from repl.terminal import counted

_STANDING = {"higher": "strong", "lower": "weak", "too-few-games": "few games"}
_CHANGE = {"higher": "helped", "lower": "hurt", "too-few-games": "few games"}
_MISHAPS = {"error": "failed", "turn-cap": "reached the turn cap", "endless-turn": "got stuck"}
_ENDS_SHOWN = 5
_LINES_SHOWN = 10
_BINS = 24


def heading(data: Data) -> tuple[str, str]:
    added = data["variants"] + data["packs"]
    title = f"{data['game']} with {listed(added)}" if added else data["game"]
    bots = data["bots"][:1] if len(set(data["bots"])) == 1 else data["bots"]
    games = counted(data["games"], "game") + (" each way" if "comparison" in data else "")
    facts = [games, counted(data["players"], "player"), f"{'/'.join(bots)} bots"]
    if "tuning" in data:
        facts[0] = counted(data["games"], "trial")
    elif tried := sum(one["trials"] for one in data["trials"]):
        facts.insert(2, counted(tried, "trial"))
    if any(data["cast"]):
        facts.append(f"cast {'/'.join(name or 'anyone' for name in data['cast'])}")
    return title, ", ".join([*facts, f"seed {data['seed']}", f"{data['seconds']:.1f} s"])


def verdict(data: Data) -> Section:
    said = tuning.summary(data) if "tuning" in data else summary(data)
    return Section("In short", [Bullets(list(said))])


def details(data: Data) -> Iterator[Section]:
    if "tuning" in data:
        yield tuning.section(data["tuning"])
        return
    yield from trials.sections(data)
    yield from matchups.sections(data)
    if data["finished"]:
        if "comparison" in data:
            yield _comparison(data["comparison"], "The sections below are about")
        yield from gains.sections(data)
        yield from _win_rates(data)
        if data["scores"]:
            yield _scores(data)
        yield _length(data["length"])
    if data["games"] > data["errors"]:
        if any(card["games"] for card in data["cards"]):
            yield _cards(data["cards"])
        yield _never_fired(data)
    if data["mishaps"]:
        yield _mishaps(data["mishaps"])


def essentials(data: Data) -> Iterator[Section]:
    """What a comparison was asked for. The verdict covers the other findings."""
    yield from trials.sections(data)
    if any(one["added"] for one in data["matchups"]):
        yield from matchups.sections(data)
    if data["finished"]:
        yield _comparison(data["comparison"], "--all adds the usual report on")
        yield from gains.sections(data)
        if data["scores"]:
            yield _scores(data)
    if data["mishaps"]:
        yield _mishaps(data["mishaps"])


def _note(text: str) -> Paragraph:
    return Paragraph(text, "faint")


def _span(rate: Data) -> str:
    return f"{100 * rate['low']:.1f}-{percent(rate['high'])}"


def _rate_row(labels: list[str], one: Data) -> Row:
    peers = one.get("peers") or {}
    cells = [*labels, f"{one['played']:,}", percent(one["rate"]), _span(one)]
    cells += [percent(peers.get("rate"))] if "peers" in one else []
    bar = Bar(one["rate"], one["low"], one["high"], peers.get("rate"))
    judged = peers.get("verdict", "")
    return Row(cells, bar, _STANDING.get(judged, ""), judged in BEYOND_NOISE)


def _win_rates(data: Data) -> Iterator[Section]:
    figures, roles = ["Played", "Won", "95% range"], data["roles"]
    if data["teams"] and data["teams"].keys() != roles.keys():
        rows = [_rate_row([name], one) for name, one in data["teams"].items()]
        yield Section("Wins by team", [Table(["Team", *figures], rows)])
    if roles:
        labels = ["Role", "Team"] if any(one["team"] for one in roles.values()) else ["Role"]
        order = sorted(roles, key=lambda name: (roles[name]["team"], -roles[name]["rate"]))
        rows = [_rate_row([n, roles[n]["team"]][: len(labels)], roles[n]) for n in order]
        peers = "the other roles of its team" if "Team" in labels else "the other roles"
        many = f", allowing for the {data['verdicts']:,} comparisons in this report"
        note = _note(
            f"A role's peers are {peers}. It is called strong or weak only if the gap is beyond "
            f"luck{many if data['verdicts'] > 1 else ''}."
        )
        table = Table([*labels, *figures, "Peers"], rows, len(labels))
        yield Section("Wins by role", [table, note])
    rows = [_rate_row([name], one) for name, one in seats_of(data["seats"]).items()]
    yield Section("Wins by seat", [Table(["Seat", *figures, "Peers"], rows)])


def _comparison(comparison: Data, rest: str) -> Section:
    groups = changes_of(comparison)
    changes = [(name, one, group) for group in groups for name, one in group.items()]
    rows = [
        Row(
            [
                name,
                percent(one["without"]["rate"]),
                percent(one["with"]["rate"]),
                points(one["difference"]),
                f"{points(one['low'])} to {points(one['high'])}",
            ],
            Bar(one["difference"], one["low"], one["high"], 0.0),
            _CHANGE.get(one["verdict"], ""),
            one["verdict"] in BEYOND_NOISE,
            bool(groups[0]) and group is not groups[0] and one["verdict"] not in BEYOND_NOISE,
        )
        for name, one, group in changes
    ]
    widest = max((max(-one["low"], one["high"]) for _, one, _ in changes), default=0)
    reach = max(1, ceil(10 * widest)) / 10
    headings = ["Wins of", "Without", "With", "Change", "95% range"]
    blocks: list[Block] = [Table(headings, rows, 1, (-reach, reach))]
    if length := comparison["length"]:
        span = f"{length['low']:+.1f} to {length['high']:+.1f}"
        span = "few games" if length["verdict"] == "too-few-games" else span
        blocks.append(Paragraph(f"Game length: {length['difference']:+.1f} turns ({span})."))
    if comparison["focus"]:
        blocks.append(Paragraph("Deals that left the pack's cards in the box were passed over."))
    blocks.append(
        _note(
            "Each seed was played both ways. Among many ranges a few miss zero by luck, so only a "
            f"row marked helped or hurt counts. {rest} the games with the pack."
        )
    )
    return Section(f"With and without {listed(comparison['packs'])}", blocks)


def _scores(data: Data) -> Section:
    def figures(one: Data) -> list[str]:
        return [f"{one['mean']:,.1f}", f"{one['lowest']:,}", f"{one['highest']:,}"]

    rows, before = [], seats_of(data.get("comparison", {}).get("scores_without", []))
    for name, one in seats_of(data["scores"]).items():
        place = sum(at * games for at, games in enumerate(one["places"], 1)) / sum(one["places"])
        without = [f"{before[name]['mean']:,.1f}"] if before else []
        rows.append(Row([name, *without, *figures(one), f"{place:.2f}"]))
    headings = ["Mean", "Lowest", "Highest"]
    blocks: list[Block] = [
        Table(["Seat", *["Without"] * bool(before), *headings, "Mean place"], rows)
    ]
    if rows := [
        Row([n, *figures(one["score"])]) for n, one in data["roles"].items() if one["score"]
    ]:
        blocks.append(Table(["Role", *headings], rows))
    return Section("Final scores", blocks)


def _length(length: Data) -> Section:
    first = length["shortest"]
    width = ceil((length["longest"] - first + 1) / _BINS)
    bins: Counter[int] = Counter()
    for turns, games in length["counts"]:
        bins[(turns - first) // width] += games
    starts = range(first, length["longest"] + 1, width)
    labels = [f"{start}-{start + width - 1}" if width > 1 else f"{start}" for start in starts]
    words = (
        f"A typical game takes {counted(length['median'], 'turn')}, and four in five take "
        f"{length['p10']:,} to {length['p90']:,}. The shortest took {first:,}, the longest "
        f"{length['longest']:,}, and the mean is {length['mean']:,.1f}."
    )
    histogram = Histogram([(label, bins[at]) for at, label in enumerate(labels)])
    return Section("Game length", [Paragraph(words), histogram])


def _cards(every: list[Data]) -> Section:
    cards = [card for card in every if card["games"]]
    has_gains = any(card["gain"] for card in cards)
    rows = [
        Row(
            [
                card["name"],
                f"{card['plays']:,}",
                f"{card['per_game']:.2f}",
                *[gains.signed(card["gain"] and card["gain"]["mean"])] * has_gains,
                percent(card["rate"]),
                _span(card) if card["played"] else "-",
                percent(card["usual"]),
            ],
            Bar(card["rate"], card["low"], card["high"], card["usual"]) if card["played"] else None,
            "not tested" if card["pack"] and not card["tested"] else "",
            stands_out=bool(card["peers"]) and card["peers"]["verdict"] in BEYOND_NOISE,
            minor=not card["pack"] and _ENDS_SHOWN <= at < len(cards) - _ENDS_SHOWN,
        )
        for at, card in enumerate(cards)
    ]
    note = _note(
        "Won is how often the first to play a card went on to win, and Usual is how the same "
        "roles did with other cards. A gap is only a hint: the card may be one that is played "
        "when already ahead." + " Gain is what a play adds to its player's score." * has_gains
    )
    headings = ["Card", "Plays", "A game", *["Gain"] * has_gains, "Won", "95% range", "Usual"]
    return Section("Cards played", [Table(headings, rows), note])


def _never_fired(data: Data) -> Section:
    silent = sorted(data["never_fired"], key=lambda one: not one["pack"])
    rows = [
        Row(
            [one["thing"], f"{PurePath(one['file']).name}:{one['line']}", one["text"]],
            minor=at >= _LINES_SHOWN and not one["pack"],
        )
        for at, one in enumerate(silent)
    ]
    blocks: list[Block] = [Paragraph("None: every ability that was in a game fired.")]
    if rows:
        note = _note("Such an ability may be rare, of no interest to the bots, or impossible.")
        blocks = [Table(["Of", "Where", "Ability"], rows, 3), note]
    if data["never_dealt"]:
        blocks.append(_note(f"In none of these games: {listed(data['never_dealt'])}."))
    return Section("Abilities that never fired", blocks)


def _mishaps(mishaps: list[Data]) -> Section:
    blocks: list[Block] = []
    for one in mishaps:
        side = " without the pack" if one["baseline"] else ""
        count = f"{counted(one['games'], 'game')} {_MISHAPS[one['sort']]}{side}:"
        blocks += [Paragraph(count, "bad" if one["sort"] == "error" else "warning")]
        blocks += [Verbatim(one["message"])]
        if saves := one["saves"]:
            more = "; --keep saves more" if len(saves) < one["games"] else ""
            blocks += [Paragraph(f"{counted(len(saves), 'save')} made{more}. To watch the first:")]
            blocks += [Verbatim(f"cardwright replay {quote(saves[0])}")]
    return Section("Games that went wrong", blocks)
