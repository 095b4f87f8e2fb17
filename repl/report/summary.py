"""The answer to "is my card too strong?", in a few sentences."""

from collections.abc import Iterator
from statistics import median

from interpreter.simulation.gains import FEWEST_GAMES_WITH_A_PLAY
from interpreter.simulation.statistics import FEWEST_GAMES
from interpreter.simulation.verdicts import Data
from repl.report import gains, trials
from repl.report.blocks import Paragraph, listed, percent, points
from repl.terminal import counted

BEYOND_NOISE = ("higher", "lower")
NOUNS = ("team", "role", "seat")
_MOST_NAMED = 3


def seats_of(seats: list[Data]) -> Data:
    return {f"Seat {number}": seat for number, seat in enumerate(seats, 1)}


def changes_of(comparison: Data) -> tuple[Data, Data, Data]:
    """One group for each of NOUNS."""
    return comparison["teams"], comparison["roles"], seats_of(comparison["seats"])


def summary(data: Data) -> Iterator[Paragraph]:
    yield from _failures(data)
    yield from trials.summary(data)
    yield from _odd_endings(data)
    if not data["finished"]:
        if not any(one["pairs"] for one in data["trials"]):
            yield Paragraph("No game finished, so there is nothing to say about balance.")
        return
    # A trial that has an answer is better evidence than the ordinary games.
    told = {one["name"] for one in data["trials"] if one["verdict"] != "not-sure"}
    cards = [card for card in data["cards"] if card["name"] not in told]
    yield from _fixed_roles(data, told)
    odd = list(filter(_is_outlier, cards))
    yield from map(_verdict_on_card, odd)
    yield from gains.summary(cards, {card["name"] for card in odd})
    if data["verdicts"] > sum(map(gains.has_verdict, gains.judged(data))):
        if "comparison" in data:
            yield from _comparison(data)
        yield from _role_verdicts(data, told, quietly="comparison" in data)
    elif not told:
        yield Paragraph(
            f"These are too few games to judge win rates by: a verdict needs {FEWEST_GAMES} on "
            f"each side. Ask for more, as with --games {10 * FEWEST_GAMES}."
        )
    yield from _added(data)
    yield from _caveats(data)


def _failures(data: Data) -> Iterator[Paragraph]:
    if unwritten := data["unwritten"]:
        rest = [f"{len(unwritten) - _MOST_NAMED} more"] if unwritten[_MOST_NAMED:] else []
        yield Paragraph(
            f"Unwritten, so given no verdict: {listed(unwritten[:_MOST_NAMED] + rest)}. "
            "Every rate here may change once their rules are written.",
            "warning",
        )
    if data["stopped_early"]:
        yield Paragraph(f"Stopped early, after {counted(data['games'], 'game')}.", "warning")
    if data["errors"]:
        failed = counted(data["errors"], "game")
        yield Paragraph(f"A rule failed in {failed}, which the win rates leave out.", "bad")
    if "comparison" in data and (errors := data["comparison"]["baseline"]["errors"]):
        yield Paragraph(f"A rule failed in {counted(errors, 'game')} without the pack.", "bad")


def _odd_endings(data: Data) -> Iterator[Paragraph]:
    if data["stalled"]:
        stalled = counted(data["stalled"], "game")
        yield Paragraph(f"{stalled} stalled, which counts as a loss for everyone.", "warning")
    if data["tied"]:
        tied = counted(data["tied"], "game")
        yield Paragraph(f"{tied} ended in a tie, so those who tied divide one win between them.")
    if data["drawn"]:
        drawn = counted(data["drawn"], "game")
        yield Paragraph(f"{drawn} ended with no winner, which counts as a loss for everyone.")


def _comparison(data: Data) -> Iterator[Paragraph]:
    comparison = data["comparison"]
    pack = listed(comparison["packs"])
    groups = changes_of(comparison)
    changes = [(name, one) for group in groups for name, one in group.items()]
    moved = [(name, one) for name, one in changes if one["verdict"] in BEYOND_NOISE]
    for name, one in moved:
        effect = "helps" if one["verdict"] == "higher" else "hurts"
        yield Paragraph(
            f"{pack} {effect} {name}: {_shift(one)} "
            f"(a change of {points(one['low'])} to {points(one['high'])} points).",
            "warning",
        )
    # A pack whose cards sat unplayed has not been shown to change nothing.
    is_tested = all(card["tested"] for card in data["cards"] if card["pack"] and card["copies"])
    if not moved and is_tested and not data["trials"] and not comparison["unwritten"]:
        noun, broadest = next(one for one in zip(NOUNS, groups, strict=True) if one[1])
        yield _no_verdict(pack, broadest)
        yield from _precision(list(broadest.values()), f"For a {noun}, a change")
    if (length := comparison["length"]) and length["verdict"] in BEYOND_NOISE:
        way = "longer" if length["verdict"] == "higher" else "shorter"
        turns = f"{abs(length['difference']):.1f} turns"
        yield Paragraph(f"{pack} makes games {turns} {way} on average.", "warning")


def _no_verdict(pack: str, changes: Data) -> Paragraph:
    """A range that misses zero is worth a word, though one among many often does by luck."""
    judged = {name: one for name, one in changes.items() if one["verdict"] == "noise"}
    margins = {name: max(one["low"], -one["high"]) for name, one in judged.items()}
    name = max(margins, key=margins.__getitem__, default=None)
    if name is None or margins[name] <= 0:
        return Paragraph(f"{pack} changes no win rate by more than luck could.", "good")
    one = judged[name]
    return Paragraph(
        f"{pack} may {'help' if one['difference'] > 0 else 'hurt'} {name}: {_shift(one)}. "
        "Among so many comparisons that could still be luck, so play more games."
    )


def _shift(change: Data) -> str:
    before, after = (percent(change[side]["rate"]) for side in ("without", "with"))
    return f"its wins go from {before} to {after}"


def _precision(contrasts: list[Data], subject: str) -> Iterator[Paragraph]:
    """No verdict is not the same as no difference."""
    reaches = [(one["high"] - one["low"]) / 2 for one in contrasts if one["verdict"] == "noise"]
    if reaches:
        # Twice the 95% margin is about what clears the stricter test four times in five.
        yield Paragraph(
            f"{subject} of less than about {max(1, round(200 * median(reaches)))} points could "
            "go unseen in this many games. Four times as many would halve that."
        )


def _role_verdicts(data: Data, told: set[str], *, quietly: bool) -> Iterator[Paragraph]:
    """In a comparison, only the roles that the pack brings get a verdict."""
    roles = {name: one for name, one in data["roles"].items() if one["peers"]}
    if quietly:
        roles = {name: roles[name] for name in roles if name not in data["comparison"]["roles"]}
    seats = (
        {} if quietly else {n: one for n, one in seats_of(data["seats"]).items() if one["peers"]}
    )
    for noun, group in (("role", roles), ("seat", seats)):
        for name, one in group.items():
            if (one.get("pack") or quietly) and name not in told:
                yield _verdict_on(name, one, noun)
        rest = {name: one for name, one in group.items() if not (one.get("pack") or quietly)}
        odd = [name for name, one in rest.items() if one["peers"]["verdict"] in BEYOND_NOISE]
        odd.sort(key=lambda name: -abs(rest[name]["peers"]["difference"]))
        for name in odd[:_MOST_NAMED]:
            yield _verdict_on(name, rest[name], noun)
        if odd[_MOST_NAMED:]:
            yield Paragraph(f"Also out of line: {listed(odd[_MOST_NAMED:])}.")
        judged = [one["peers"] for one in rest.values() if one["peers"]["verdict"] == "noise"]
        if judged and not odd:
            other = "other " if len(rest) < len(group) else ""
            among = "" if len(judged) == len(rest) else " with enough games"
            yield Paragraph(f"No {other}{noun}{among} stands out by more than luck.", "good")
        if noun == "role" and not data["trials"]:
            yield from _precision([one["peers"] for one in group.values()], "A role's edge")


def _fixed_roles(data: Data, told: set[str]) -> Iterator[Paragraph]:
    """The roles in question that have a team, and were in every game."""
    for name, one in data["roles"].items():
        is_fixture = one["team"] and not one["peers"] and name not in (*told, *data["unwritten"])
        if is_fixture and (one["pack"] or any(data["cast"])):
            yield Paragraph(
                f"{name} was in every game, and wins {percent(one['rate'])}. The other "
                f"{one['team']} roles share its wins, so they are no yardstick. Set that against "
                f"the {one['team']} team's rate in a run without it.",
                "warning",
            )


def _verdict_on(name: str, one: Data, noun: str) -> Paragraph:
    peers, team = one["peers"], one.get("team")
    others = f"the other {team} roles" if team else f"the other {noun}s"
    rates = f"it wins {percent(one['rate'])}, and {others} {percent(peers['rate'])}"
    if peers["verdict"] in BEYOND_NOISE:
        looks = "strong" if peers["verdict"] == "higher" else "weak"
        return Paragraph(f"{name} looks {looks}: {rates}. That is more than luck.", "warning")
    if peers["verdict"] == "noise":
        return Paragraph(f"{name} does not stand out: {rates}. Luck could do that.", "good")
    return Paragraph(f"{name} played only {counted(one['played'], 'game')}: too few to judge by.")


def _verdict_on_card(card: Data) -> Paragraph:
    verdict, name = card["peers"]["verdict"], card["name"]
    rates = (
        f"Whoever plays {name} first wins {percent(card['rate'])}, "
        f"against {percent(card['usual'])} for other cards."
    )
    if verdict in BEYOND_NOISE:
        cause = (
            "strong, or is played when ahead" if verdict == "higher" else "weak, or a last resort"
        )
        return Paragraph(f"{rates} That is more than luck: it is {cause}.", "warning")
    if verdict == "noise":
        return Paragraph(f"{rates} Luck could do that.", "good")
    games = counted(card["played"], "game")
    return Paragraph(f"{rates} That is from {games}: a verdict needs {FEWEST_GAMES}.")


def _is_outlier(card: Data) -> bool:
    return bool(card["peers"]) and card["peers"]["verdict"] in BEYOND_NOISE


def _is_told_first(card: Data) -> bool:
    return _is_outlier(card) or gains.finding_on(card) in gains.BEYOND_DOUBT


def _added(data: Data) -> Iterator[Paragraph]:
    """What packs bring, since that is what their authors came to ask about."""
    tried = {one["name"] for one in data["trials"]}
    made = [card for card in data["cards"] if card["pack"]]
    made = [card for card in made if card["name"] not in (*tried, *data["unwritten"])]
    cards = [card for card in made if card["games"]]
    judged = [one for one in cards if one["peers"] and one["tested"] and not _is_told_first(one)]
    if len(judged) <= _MOST_NAMED:
        yield from map(_verdict_on_card, judged)
    elif usual := [card["name"] for card in judged if card["peers"]["verdict"] == "noise"]:
        yield Paragraph(f"Those who play {listed(usual)} win about as often as usual.", "good")
    else:
        lasting = [card for card in judged if gains.finding_on(card) == "lasts"]
        yield from map(_verdict_on_card, lasting[:_MOST_NAMED])
    if boxed := [card["name"] for card in made if not card["games"]]:
        yield Paragraph(f"In none of these games: {listed(boxed)}. So not tested.", "warning")
    if unplayed := [card["name"] for card in cards if not card["plays"]]:
        why = "Bots leave a card that they cannot afford, cannot use or see no gain in."
        yield Paragraph(f"Never played, so not tested: {listed(unplayed)}. {why}", "warning")
    if seldom := [card["name"] for card in cards if card["plays"] and not card["tested"]]:
        few = f"Played in under {FEWEST_GAMES_WITH_A_PLAY} games"
        yield Paragraph(f"{few}, so not tested: {listed(seldom)}.", "warning")
    idle = {card["name"] for card in data["cards"] if not card["plays"]}
    silent = [one["thing"] or one["pack"] for one in data["never_fired"] if one["pack"]]
    if silent := [name for name in dict.fromkeys(silent) if name not in idle]:
        yield Paragraph(f"An ability never fired on: {listed(silent)}.", "warning")
    if cards and not tried and "comparison" not in data:
        yield Paragraph("To measure what a pack's cards do to the game, name it with --compare.")


def _caveats(data: Data) -> Iterator[Paragraph]:
    if len(set(data["bots"])) > 1:
        yield Paragraph("The seats have different bots, so their rates measure the bots too.")
    if any(data["cast"]):
        yield Paragraph("A role that is cast keeps its seat, so its rate measures the seat too.")
    if set(data["bots"]) == {"random"}:
        yield Paragraph("Random bots find broken rules, but say little about balance.")
