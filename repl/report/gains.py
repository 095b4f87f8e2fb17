"""What a report says of the points that a pack's cards gain their players."""

from collections.abc import Iterator
from math import ceil

from interpreter.simulation.verdicts import Data
from repl.report.outline import Bar, Block, Paragraph, Row, Section, Table, listed
from repl.terminal import counted

_STANDING = {"higher": "strong", "lower": "weak", "too-few-games": "few games"}
_BEST_SHOWN = 2
_MOST_TOLD = 3


def judged(data: Data) -> list[Data]:
    return [card for card in data["cards"] if card["gain"] and card["gain"]["peers"]]


def has_verdict(card: Data) -> bool:
    return bool(card["gain"]["peers"]["verdict"] != "too-few-games")


def _stands_out(card: Data) -> bool:
    """A card that lasts has more to give, so a small gain does not make it weak."""
    verdict = card["gain"]["peers"]["verdict"]
    return bool(verdict == "higher" or (verdict == "lower" and not card["gain"]["lasts"]))


def signed(gain: float | None) -> str:
    return "-" if gain is None else f"{round(gain):+,}"


def sections(data: Data) -> Iterator[Section]:
    pools: dict[str, list[Data]] = {card["gain"]["pool"]: [] for card in judged(data)}
    for card in data["cards"]:
        if card["gain"] and card["gain"]["pool"] in pools:
            pools[card["gain"]["pool"]].append(card)
    blocks: list[Block] = [_table(pool, cards) for pool, cards in pools.items()]
    note = (
        "A gain is the change in the score by which bots judge their position, from just before "
        "a play to just after it. It leaves out what a card goes on to do."
    )
    if blocks:
        yield Section("What a play gains", [*blocks, Paragraph(note, "faint")])


def _table(pool: str, cards: list[Data]) -> Table:
    cards = sorted(cards, key=lambda card: -card["gain"]["mean"])
    peers = [card["name"] for card in cards if not card["pack"] and card["gain"]["games"] > 2]
    shown = {*peers[:_BEST_SHOWN], *peers[-1:]}
    rows = [_row(card, minor=not card["pack"] and card["name"] not in shown) for card in cards]
    reach = 10 * ceil(max(1, *(abs(card["gain"]["mean"]) for card in cards)) / 8)
    headings = [pool or "Card", "Games", "Gain", "95% range"]
    return Table(headings, rows, 1, (-reach, reach), "+,.0f")


def _row(card: Data, *, minor: bool) -> Row:
    gain, peers = card["gain"], card["gain"]["peers"]
    has_range = gain["low"] is not None
    span = f"{signed(gain['low'])} to {signed(gain['high'])}" if has_range else "-"
    stands_out = bool(peers) and _stands_out(card)
    is_told = stands_out or (peers and not has_verdict(card))
    return Row(
        [card["name"], f"{gain['games']:,}", signed(gain["mean"]), span],
        Bar(gain["mean"], gain["low"], gain["high"], 0.0) if has_range else None,
        _STANDING[peers["verdict"]] if is_told else "",
        stands_out,
        minor,
    )


def summary(data: Data) -> Iterator[Paragraph]:
    cards = list(filter(has_verdict, judged(data)))
    told = cards if len(cards) <= _MOST_TOLD else list(filter(_stands_out, cards))
    yield from map(_verdict_on, told)
    if rest := [card["name"] for card in cards if card not in told]:
        yield Paragraph(f"What is gained at once by playing {listed(rest)} does not stand out.")


def _verdict_on(card: Data) -> Paragraph:
    name, gain, peers = card["name"], card["gain"], card["gain"]["peers"]
    lowest, highest = peers["lowest"], peers["highest"]
    own = f"a play changes its player's score by {signed(gain['mean'])}"
    others = counted(peers["count"], "other card") + (f" of {gain['pool']}" if gain["pool"] else "")
    if _stands_out(card):
        is_strong = peers["verdict"] == "higher"
        looks, end, peer = ("strong", "best", highest) if is_strong else ("weak", "least", lowest)
        return Paragraph(
            f"{name} looks {looks}: {own}. The {end} of {others} is {peer['name']}, at "
            f"{signed(peer['mean'])}. That is more than luck.",
            "warning",
        )
    usual = f"and {others} go from {signed(lowest['mean'])} to {signed(highest['mean'])}"
    if gain["lasts"]:
        return Paragraph(
            f"{name} lasts, so only win rates can tell its strength. At once, {own}, {usual}."
        )
    if peers["difference"]:
        looks = "strong" if peers["difference"] > 0 else "weak"
        return Paragraph(f"{name} may be {looks}: {own}, {usual}. Luck could still do that.")
    return Paragraph(f"{name} is in line with its deck: {own}, {usual}.", "good")
