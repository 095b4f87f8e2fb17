"""What a report says of the change that a pack's cards make to their players' scores."""

from collections.abc import Iterator
from math import ceil

from interpreter.simulation.verdicts import Data
from repl.report.blocks import Bar, Block, Paragraph, Row, Section, Table, listed
from repl.terminal import counted

_MOST_TOLD = 3
_FEWEST_GAMES_WON = 3

# What is said of the cards that get no sentence of their own, most pressing first.
_TOGETHER = {
    "may be strong": "May be strong, though luck could still do it: {}.",
    "top": "These gain about as much as the best cards of their decks: {}.",
    "may be weak": "May be weak, though luck could still do it: {}.",
    "lasts": "These last, so their gains say little; go by how often their players win: {}.",
    "unseen": "The bots' score sees nothing that these do at once: {}.",
    "usual": "By the bots' score alone, these gain about what others of their decks do: {}.",
}
BEYOND_DOUBT = ("wins", "strong", "weak")


def judged(data: Data) -> list[Data]:
    return [card for card in data["cards"] if card["gain"] and card["gain"]["peers"]]


def has_verdict(card: Data) -> bool:
    return bool(card["gain"]["peers"]["verdict"] != "too-few-games")


def finding_on(card: Data) -> str:
    """A card that lasts, or that ends the game, has more to give than its gain shows."""
    if not (card["pack"] and (gain := card["gain"])):
        return ""
    peers = gain["peers"]
    if gain["games"] >= _FEWEST_GAMES_WON and 2 * gain["wins"] > gain["plays"]:
        return "wins"
    if not (peers and has_verdict(card)):
        return "few games"
    if peers["verdict"] == "higher":
        return "strong"
    if peers["leans"] and peers["difference"] > 0:
        return "may be strong"
    if gain["lasts"]:
        return "lasts"
    if signed(gain["low"]) == signed(gain["high"]) == signed(0):
        return "unseen"
    if peers["verdict"] == "lower":
        return "weak"
    if peers["leans"]:
        return "may be weak"
    return "top" if gain["mean"] >= peers["highest"]["mean"] else "usual"


def signed(gain: float | None) -> str:
    return "-" if gain is None else f"{round(gain):+,}"


def sections(data: Data) -> Iterator[Section]:
    pools = {card["gain"]["pool"]: card["gain"]["peers"] for card in judged(data)}
    played = [card for card in data["cards"] if card["gain"]]
    blocks: list[Block] = [
        _table(pool, [card for card in played if card["gain"]["pool"] == pool], peers)
        for pool, peers in pools.items()
    ]
    note = (
        "A gain is the change in the score by which bots judge their position, from just before "
        "a play to just after it. It leaves out winning, and what a card goes on to do."
    )
    if blocks:
        yield Section("What a play gains", [*blocks, Paragraph(note, "faint")])


def _table(pool: str, cards: list[Data], peers: Data) -> Table:
    cards = sorted(cards, key=lambda card: -card["gain"]["mean"])
    shown = {peers["highest"]["name"], peers["lowest"]["name"]}
    rows = [_row(card, minor=not card["pack"] and card["name"] not in shown) for card in cards]
    reach = 10 * ceil(max(1, *(abs(card["gain"]["mean"]) for card in cards)) / 8)
    headings = [pool or "Card", "Games", "Gain", "95% range"]
    return Table(headings, rows, 1, (-reach, reach), "+,.0f")


def _row(card: Data, *, minor: bool) -> Row:
    gain, finding = card["gain"], finding_on(card)
    has_range = gain["low"] is not None
    span = f"{signed(gain['low'])} to {signed(gain['high'])}" if has_range else "-"
    return Row(
        [card["name"], f"{gain['games']:,}", signed(gain["mean"]), span],
        Bar(gain["mean"], gain["low"], gain["high"], 0.0) if has_range else None,
        finding if finding in (*BEYOND_DOUBT, "lasts", "few games") else "",
        finding in BEYOND_DOUBT,
        minor,
    )


def summary(cards: list[Data], overruled: set[str]) -> Iterator[Paragraph]:
    """Of the cards that are `overruled`, the win rates have more to say than a plain gain."""
    found: dict[str, list[Data]] = {one: [] for one in (*BEYOND_DOUBT, *_TOGETHER, "few games")}
    for card in cards:
        finding = finding_on(card)
        if finding in ("wins", "strong") or (finding and card["name"] not in overruled):
            found[finding].append(card)
    del found["few games"]
    is_brief = sum(map(len, found.values())) > _MOST_TOLD
    for finding, alike in found.items():
        if finding in BEYOND_DOUBT:
            yield from (Paragraph(_sentence(card, finding), "warning") for card in alike)
        elif not is_brief:
            yield from (Paragraph(_sentence(card, finding)) for card in alike)
        elif alike:
            yield Paragraph(_TOGETHER[finding].format(listed([card["name"] for card in alike])))


def _sentence(card: Data, finding: str) -> str:
    name, gain, peers = card["name"], card["gain"], card["gain"]["peers"]
    if finding == "wins":
        return (
            f"{name} won the game on the spot in {gain['wins']:,} of its {gain['plays']:,} plays."
        )
    own = f"a play changes its player's score by {signed(gain['mean'])}"
    if gain["without"] is not None:
        own += f" ({signed(gain['without'])} without the pack)"
    others = counted(peers["count"], "other card") + " of its deck with enough plays"
    lowest, highest = signed(peers["lowest"]["mean"]), signed(peers["highest"]["mean"])
    figures = f"{own}, and the {others} go from {lowest} to {highest}"
    match finding:
        case "strong" | "weak":
            return f"{name} looks {finding}: {figures}. That is more than luck."
        case "may be strong" | "may be weak":
            return f"{name} {finding}: {figures}. Luck could still do that."
        case "top":
            best = peers["highest"]["name"]
            return f"{name} is level with {best}, the best of its deck: {figures}."
        case "lasts":
            return f"{name} lasts, so go by how often its players win. At once, {figures}."
        case "unseen":
            return f"{name} does nothing at once that the bots' score can see."
    return f"By the bots' score alone, {name} does not stand out: {figures}."
