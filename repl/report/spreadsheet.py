"""A report as one CSV table, with a row for each figure."""

import csv
import io
from collections.abc import Iterator

from interpreter.simulation.verdicts import Data
from interpreter.syntax.excerpt import printable
from repl.csv_escaping import as_text
from repl.report.summary import NOUNS, changes_of, seats_of

_COLUMNS = (
    *("section", "name", "team", "value", "played", "won", "rate", "low", "high"),
    *("against", "difference", "difference_low", "difference_high", "verdict", "detail"),
)


def render(data: Data) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, _COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for row in _rows(data):
        writer.writerow({column: _inert(value) for column, value in row.items()})
    return out.getvalue()


def _inert(value: object) -> object:
    return as_text(printable(value)) if isinstance(value, str) else value


def _judged(contrast: Data | None, against: float | None = None) -> Data:
    if not contrast:
        return {}
    return {
        "against": contrast.get("rate", against),
        "difference": contrast["difference"],
        "difference_low": contrast["low"],
        "difference_high": contrast["high"],
        "verdict": contrast["verdict"],
    }


def _trial(one: Data) -> Data:
    worth = one["worth"] or {}
    return {
        "section": "trial",
        "name": one["name"],
        "played": one["pairs"],
        "rate": one["with"],
        "against": one["without"],
        "difference": worth.get("value"),
        "difference_low": worth.get("low"),
        "difference_high": worth.get("high"),
        "verdict": one["verdict"],
        "detail": one["grounds"],
    }


def _rows(data: Data) -> Iterator[Data]:
    outcomes = ("games", "finished", "drawn", "tied", "stalled", "errors")
    for name in filter(data.__contains__, ("game", "players", "seed", *outcomes, "turns")):
        yield {"section": "run", "name": name, "value": data[name]}
    for name in ("variants", "packs", "bots", "cast"):
        yield {"section": "run", "name": name, "value": ", ".join(data[name])}
    if tuning := data.get("tuning"):
        for one in tuning["values"]:
            yield {
                **_trial(one),
                "section": "tuning",
                "value": one["value"],
                "detail": tuning["field"],
            }
        yield {"section": "tuning best", "name": tuning["name"], "value": tuning["best"]}
        return
    yield from map(_trial, data["trials"])
    for one in data["matchups"]:
        for seat, rate in (("", one), *enumerate(one["seats"], 1)):
            names = {"name": one["role"], "value": seat, "detail": one["rival"]}
            yield {**rate, **names, "section": "matchup"}
    groups = {"team": data["teams"], "role": data["roles"], "seat": seats_of(data["seats"])}
    for section, group in groups.items():
        for name, one in group.items():
            yield {**one, **_judged(one.get("peers")), "section": section, "name": name}
    by_role = {name: one["score"] for name, one in data["roles"].items() if one["score"]}
    for name, one in (*seats_of(data["scores"]).items(), *by_role.items()):
        yield {**one, "section": "score", "name": name, "value": one["mean"]}
    for name in ("mean", "shortest", "p10", "median", "p90", "longest") if data["length"] else ():
        yield {"section": "length", "name": name, "value": data["length"][name]}
    for card in data["cards"]:
        row = {**card, **_judged(card["peers"]), "against": card["usual"]}
        if card["pack"] and not card["tested"]:
            row["verdict"] = "not-tested"
        yield {**row, "section": "card", "value": card["plays"]}
        if gain := card["gain"]:
            row = {**gain, **_judged(gain["peers"]), "played": gain["games"], "value": gain["mean"]}
            yield {**row, "section": "gain", "name": card["name"], "detail": gain["pool"]}
    for one in data["never_fired"]:
        detail = f"{one['file']}:{one['line']}: {one['text']}"
        yield {"section": "never fired", "name": one["thing"], "detail": detail}
    for one in data["mishaps"]:
        row = {"section": "mishap", "name": one["sort"], "value": one["games"]}
        yield {**row, "detail": " ".join(one["message"].split())}
        yield from ({"section": "save", "name": one["sort"], "detail": s} for s in one["saves"])
    if comparison := data.get("comparison"):
        yield from _changes(comparison)


def _changes(comparison: Data) -> Iterator[Data]:
    for noun, group in zip(NOUNS, changes_of(comparison), strict=True):
        for name, one in group.items():
            judged = _judged(one, one["without"]["rate"])
            yield {**one["with"], **judged, "section": f"{noun} change", "name": name}
    yield {**_judged(comparison["length"]), "section": "length change", "name": "mean"}
