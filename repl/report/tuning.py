"""What a report says of one number that was tried at several values."""

from collections.abc import Iterator

from interpreter.simulation.verdicts import Data
from repl.report import trials
from repl.report.blocks import Paragraph, Section, listed


def section(tuning: Data) -> Section:
    rows = [
        (f"{one['value']:,}" + " (now)" * (one["value"] == tuning["current"]), one)
        for one in tuning["values"]
    ]
    table = trials.table(tuning["field"].replace("_", " ").capitalize(), rows)
    title = f"{tuning['name']} at each {tuning['field']}"
    return Section(title, [table, *trials.notes(tuning["values"])])


def summary(data: Data) -> Iterator[Paragraph]:
    tuning = data["tuning"]
    name, field, tried = tuning["name"], tuning["field"], tuning["values"]
    best = next((one for one in tried if one["value"] == tuning["best"]), None)
    if best is None:
        yield Paragraph(
            f"No value that was tried is seen to bring {name} in line.{_hint(tried)}", "warning"
        )
    elif best["verdict"] == "harmless":
        yield Paragraph(trials.sentence(best, f"With {field} {best['value']:,}, {name}"), "good")
    else:
        yield Paragraph(
            f"{name} comes nearest to being in line with {field} {best['value']:,}, where it is "
            f"worth {trials.span(best['worth'])} points. To be sure, try fewer values or add "
            "--minutes 10."
        )
    words: dict[str, list[str]] = {}
    for one in tried:
        if one is not best:
            words.setdefault(trials.word_for(one), []).append(f"{one['value']:,}")
    for word, values in words.items():
        also = "Also in line" if word == "in line" else word.capitalize()
        yield Paragraph(f"{also} with {field} {listed(values, len(values))}.")
    if urged := [f"{one['value']:,}" for one in tried if one["passed_over"]]:
        yield Paragraph(
            f"With {field} {listed(urged, len(urged))} the bots passed it over, so they were made "
            "to use it."
        )
    if data["stopped_early"]:
        yield Paragraph("Stopped early.", "warning")


def _hint(tried: list[Data]) -> str:
    if len({one["verdict"] for one in tried}) == 1 and tried[0]["verdict"] in trials.OUT_OF_LINE:
        return " Try a wider range, or another field."
    return ""
