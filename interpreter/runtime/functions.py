"""The built-in functions, which work out all their arguments first."""

from __future__ import annotations

from collections import Counter
from itertools import compress, count, filterfalse, repeat
from operator import contains
from typing import Any

from interpreter import limits
from interpreter.program import ir
from interpreter.program.ability_names import ability_names
from interpreter.program.types import Kind
from interpreter.runtime import faults
from interpreter.runtime.compiled.layout import LINEAGE, MODEL, SEAT_BIT
from interpreter.runtime.data import NOTHING, Text, Thing, literal, thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.secrets import masking
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import Asked, Closing, State
from interpreter.runtime.text import board, narration, wording
from interpreter.syntax.source import Span

Items = tuple[Any, ...]
_SHORT_LIST = 15


def measured_text(
    state: State, template: ir.Template, arguments: Items, nouns: tuple[str, ...], span: Span
) -> Text:
    """A text that holds other texts or lists, and so could grow without end."""
    total, depth = len(template.source), 0
    for argument in arguments:
        for item in argument if type(argument) is tuple else (argument,):
            total += 1
            if type(item) is Text:
                total, depth = total + item.size, max(depth, item.depth + 1)
    state.spend(total >> 6)
    if total > limits.TEXT_CHARACTERS:
        raise Fault("too-large", f"a text grew past {limits.TEXT_CHARACTERS:,} characters", span)
    if depth > limits.TEXT_DEPTH:
        message = f"a text holds other texts more than {limits.TEXT_DEPTH} deep"
        raise Fault("too-large", message, span, "Gather the pieces in a list.")
    return Text(template, arguments, nouns, total, depth)


def pay_for_joining(state: State, joined: Items, shift: int, span: Span | None = None) -> None:
    if len(joined) > limits.LIST_ITEMS:
        raise faults.too_long(span)
    state.spend(len(joined) >> shift)


def without(state: State, items: Items, unwanted: Items) -> Items:
    if len(items) + len(unwanted) > _SHORT_LIST:
        state.spend((2 * len(items) + len(unwanted)) >> 3)
        return (*filterfalse({*unwanted}.__contains__, items),)
    kept: Items = ()
    for item in items:
        if item not in unwanted:
            kept += (item,)
    return kept


def counted(state: State, span: Span, lowest: int, highest: int) -> Items:
    """For `range`, `choose` and `repeat ... times`."""
    if highest - lowest >= limits.LIST_ITEMS:
        raise Fault(
            "too-large", f"this counts through more than {limits.LIST_ITEMS:,} numbers", span
        )
    state.spend(max(highest - lowest, 0) >> 3)
    return tuple(range(lowest, highest + 1))


def total(state: State, numbers: tuple[int, ...]) -> int:
    found = sum(numbers)
    if abs(found) > limits.NUMBER:
        raise faults.too_large()
    return found


def starting(state: State, items: Items, item: object) -> Items:
    try:
        at = items.index(item)
    except ValueError:
        return items
    return items[at:] + items[:at]


def sorted_by(state: State, items: Items, keys: list[int]) -> Items:
    """Items that tie keep their order."""
    state.spend(len(items) * len(items).bit_length() >> 3)
    return tuple([items[at] for at in sorted(range(len(items)), key=keys.__getitem__)])


def highest(state: State, items: Items, keys: list[int]) -> Items:
    best = max(keys, default=0)
    return tuple(compress(items, map(best.__eq__, keys)))


def lowest(state: State, items: Items, keys: list[int]) -> Items:
    best = min(keys, default=0)
    return tuple(compress(items, map(best.__eq__, keys)))


def distinct(state: State, items: Items, keys: list[object]) -> Items:
    """The first item with each key."""
    firsts: dict[object, object] = {}
    for key, item in zip(keys, items, strict=True):
        firsts.setdefault(key, item)
    return tuple(firsts.values())


def all_of_kind(state: State, kind: Kind | None) -> tuple[Thing, ...]:
    found = state.by_kind.get(kind)
    if found is None:
        lineages = state.columns[LINEAGE]
        state.spend(len(lineages) >> 3)
        found = tuple(map(thing, compress(count(), map(contains, lineages, repeat(kind)))))
        if spare := state.left_out:
            found = tuple(filterfalse(spare.__contains__, found))
        state.by_kind = {**state.by_kind, kind: found}
    return found


def models(state: State, things: tuple[Thing, ...]) -> Items:
    return tuple(map(state.columns[MODEL].__getitem__, things))


def words_of(state: State, text: Text | tuple[Text, ...]) -> str | tuple[str, ...]:
    if isinstance(text, tuple):
        return tuple([one.words or str(words_of(state, one)) for one in text]) if text else ()
    if not text.arguments and len(text.template.parts) == 1:
        return str(text.template.parts[0])
    words = wording.plain(state, text)
    state.spend(len(text.arguments) + (len(words) >> 2))
    return words


def sees(state: State, player: Thing, subject: Thing) -> bool:
    """An onlooker, who is `nothing`, sees what every player does."""
    observers = state.columns[SEAT_BIT][player] or visibility.mask_of_all(state, state.players)
    return bool(subject) and visibility.is_seen(state, subject, observers)


def printed(state: State, column: int, subject: Thing) -> object:
    """A stored field as it was declared. A copy made in play has its model's."""
    layout = state.compiled.layout
    if subject >= layout.first_card:
        model = state.columns[MODEL][subject]
        subject = layout.copy(model) if model else NOTHING
    return state.printed[column][subject]


def abilities(state: State, subject: Thing) -> tuple[Text, ...]:
    model = state.columns[MODEL][subject]
    state.spend(len(model.abilities) if model else 0)
    return tuple(map(literal, ability_names(model))) if model else ()


def zone_name(state: State, zone: tuple[Any, ...]) -> Text:
    return literal(state.compiled.layout.fields[zone[0]].name.replace("_", " ") if zone else "")


def fields_read(state: State, subject: Thing) -> tuple[Text, ...]:
    model = state.columns[MODEL][subject]
    names = state.compiled.fields_read[model] if model else ()
    state.spend(len(names))
    return names


def _asked(state: State, player: Thing, number: int | None) -> list[Asked]:
    asked = state.tracer.asked(player) if state.tracer else []
    return asked if number is None else asked[max(number - 1, 0) : max(number, 0)]


def offered(state: State, player: Thing, number: int | None = None) -> tuple[Text, ...]:
    return tuple(literal(label) for one in _asked(state, player, number) for label in one.labels)


def offered_things(state: State, player: Thing, number: int | None = None) -> tuple[Thing, ...]:
    items = (topic.item for one in _asked(state, player, number) for topic in one.topics)
    return tuple(item for item in items if type(item) is Thing and item)


def could_pass(state: State, player: Thing, number: int | None = None) -> bool:
    return _could_close(state, player, number, Closing.PASS)


def could_finish(state: State, player: Thing, number: int | None = None) -> bool:
    return _could_close(state, player, number, Closing.DONE)


def _could_close(state: State, player: Thing, number: int | None, closing: Closing) -> bool:
    """It has an answer only for a question that was asked, or for several that agree."""
    found = [one.closing is closing for one in _asked(state, player, number)]
    if len(set(found)) == 1:
        return found[0]
    who, asked = narration.spell(state, player), len(_asked(state, player, None))
    if found:
        message = f"{who} was asked {asked} questions, and only some had {closing.value}"
        hint = f"Say which, after the player. Number {found.index(True) + 1} had it."
    else:
        message = f"{who} was never asked {f'a question number {number}' if asked else 'anything'}"
        hint = "Only the questions of the last statement that did something count."
    raise Fault("test-failed", message, hint=hint)


def heard(state: State, player: Thing) -> Text:
    return literal(state.tracer.heard(state, player) if state.tracer else "")


def board_text(state: State, player: Thing) -> Text:
    masked = masking.masked(state, visibility.mask_of(state, player))
    return literal(board.as_text(state, masked, player, state.tracer))


def game_over(state: State) -> bool:
    return state.ending is not None


def copy(state: State, original: Thing, number: int) -> Thing:
    return state.compiled.layout.copy(state.columns[MODEL][original], number)


def same(state: State, one: Items, other: Items) -> bool:
    return Counter(one) == Counter(other)
