"""`choose`: one item from a list, or several, picked one a decision."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, filterfalse, islice
from typing import Any

from interpreter import limits
from interpreter.program import ir
from interpreter.program.ir import POSITION
from interpreter.program.types import Kind, item_of
from interpreter.runtime.compiled.layout import SEAT_BIT
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import HIDDEN, Frame, Text, Thing, stock
from interpreter.runtime.flow import probing, veiling
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.questions import asking
from interpreter.runtime.questions.asking import Candidate
from interpreter.runtime.questions.listing import Listing, listing_for
from interpreter.runtime.state import labels, visibility
from interpreter.runtime.state.game_state import Chain, Closing, Question, State, Topic
from interpreter.runtime.state.labels import PUBLIC
from interpreter.runtime.vm import lookahead

Items = tuple[Any, ...]


class ItemAsker(asking.OptionAsker):
    def __init__(self, compiled: Compiled, choose: ir.Choose, then: int, declined: int) -> None:
        super().__init__(compiled, choose.question)
        self.written = choose
        self.items = compiled.evaluator(choose.items)
        self.slot, self.item_slot, self.optional = choose.slot, choose.item_slot, choose.optional
        self.then, self.declined = then, declined
        item = item_of(choose.items.type)
        self.noun = item.name if isinstance(item, Kind) else ""

    def lists(self) -> list[ir.Expr]:
        return [self.written.items]

    def candidates(self, listing: Listing, frame: Frame, chooser: Thing) -> list[Candidate]:
        items, found = listing.items(self.written.items, self.items, frame), []
        for item in asking.distinct(listing.state, items, chooser):
            trial = frame.copy()
            trial[self.slot], trial[POSITION] = item, self.then
            listing.mark(trial, self.slot)
            found.append((item, trial))
        return found

    def take(self, state: State, frame: Frame, option: Any) -> int:
        assert state.question is not None
        if option is asking.PASS or not self.is_true_option(state, frame, state.question, option):
            return self.declined
        frame[self.slot] = option
        label = asking.note_pick(state, option, _picks(state.question))
        if state.keeps_log and state.tracks:
            label |= secrecy_of(state.compiled).sightings.label(state, self.written, option)
        labels.set_label(frame, self.slot, label)
        return self.then

    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        label: Text = stock("{it}", option, noun=self.noun)
        if (seen := asking.as_seen(state, option, chooser)) is HIDDEN or type(seen) is not type(
            option
        ):
            return stock("{it}", seen if seen is not HIDDEN else option, noun=self.noun)
        if self.written.showing is not None:
            own = frame.copy()
            own[self.item_slot] = option
            label = asking.shown_to(state, self.written.showing, own, chooser)
        elif self.noun and option:
            label = veiling.shown_field(state, "label", option, visibility.mask_of(state, chooser))
        return label

    def topic(self, option: Any) -> Topic:
        return Topic("", option)


class ListAsker(ItemAsker):
    """The picks so far are kept in the list's own slot."""

    def __init__(self, compiled: Compiled, choose: ir.Choose, then: int, declined: int) -> None:
        super().__init__(compiled, choose, then, declined)
        assert choose.fewest is not None
        self.fewest = compiled.evaluator(choose.fewest)
        self.most = compiled.optional(choose.most)
        self.again = 0

    def candidates(self, listing: Listing, frame: Frame, chooser: Thing) -> list[Candidate]:
        """Each item, as a list of one."""
        items = listing.items(self.written.items, self.items, frame)
        return [(item, self._with(frame, (item,))) for item in items]

    def _with(self, frame: Frame, chosen: Items) -> Frame:
        trial = frame.copy()
        trial[self.slot], trial[POSITION] = chosen, self.then
        return trial

    def _on_offer(self, listing: Listing, frame: Frame, chooser: Thing) -> Items:
        is_seated = listing.state.columns[SEAT_BIT][chooser]
        return listing.items(self.written.items, self.items, frame) if is_seated else ()

    def _bounds(self, state: State, frame: Frame, available: int) -> tuple[int, int]:
        most = available if self.most is None else max(self.most(state, frame), 0)
        return max(self.fewest(state, frame), 0), min(most, available)

    def _endings(
        self, state: State, frame: Frame, picked: Items, rest: Items, bounds: tuple[int, int]
    ) -> Iterator[Frame]:
        """Ways to finish the list, of which one must be legal. The likeliest come first."""
        fewest, most = max(bounds[0] - len(picked), 0), bounds[1] - len(picked)
        if fewest > most:
            return
        yield self._with(frame, picked + rest[:most])
        if fewest < most:
            yield self._with(frame, picked + rest[:fewest])
        sizes = range(most, fewest - 1, -1)
        everything = (more for size in sizes for more in combinations(rest, size))
        for more in islice(everything, 1, limits.ENDINGS_TRIED):
            state.spend(1 + (len(more) >> 4))
            yield self._with(frame, picked + more)

    def _legal_among(
        self, listing: Listing, frame: Frame, items: list[Any], rest: Items, bounds: tuple[int, int]
    ) -> tuple[list[Any], bool]:
        """The next picks that can be finished, and whether any is compelled."""
        state, options, compelled = listing.state, [], False
        for item in items:
            state.spend(len(rest) >> 9)
            at, state.compelled = rest.index(item), False
            picked, others = (*frame[self.slot], item), rest[:at] + rest[at + 1 :]
            for ending in self._endings(state, frame, picked, others, bounds):
                if listing.might_be_legal(ending):
                    options.append(item)
                    compelled |= state.compelled
                    break
        return options, compelled

    def ask(self, state: State, frame: Frame) -> int:
        chooser, picked = self.chooser(state, frame), frame[self.slot]
        listing = listing_for(state, chooser)
        items = self._on_offer(listing, frame, chooser)
        if self.optional and not picked and state.keeps_log and state.tracks:
            self.keep_private(state, frame, chooser)
        bounds, rest = self._bounds(state, frame, len(items)), _remaining(items, picked)
        state.fuel -= len(rest)
        is_open = len(picked) < bounds[1] and bounds[0] <= bounds[1]
        offered = [*visibility.distinct(state, rest, chooser)] if is_open else []
        options, compelled = self._legal_among(listing, frame, offered, rest, bounds)
        can_pass = self.optional and not picked
        can_finish = (
            len(picked) >= bounds[0]
            and not can_pass
            and listing.might_be_legal(self._with(frame, picked))
        )
        if not options and can_finish:
            return self.then
        if not options:
            if not self.optional:
                self.refuse(state, frame, has_tried=bounds[0] <= bounds[1])
            return self.declined
        if can_finish:
            options.append(asking.DONE)
        elif can_pass and not compelled:
            options.append(asking.PASS)
        return self.put(state, frame, chooser, options, listing)

    def endings(self, state: State, frame: Frame) -> Iterator[Frame]:
        """With nothing picked yet."""
        items = self._on_offer(Listing(state), frame, self.chooser(state, frame))
        bounds = self._bounds(state, frame, len(items))
        if bounds[0] > bounds[1]:
            self.refuse(state, frame)
        return self._endings(state, frame, (), items, bounds)

    def try_ahead(self, state: State, frame: Frame, waiting: Chain) -> bool:
        if state.tracer is not None and state.is_traced:
            state.tracer.asking_ahead(state, self, frame, waiting)
        counts = filter(None, (self.written.fewest, self.written.most))
        if state.watch and probing.is_in_doubt(state, frame, *self.lists(), *counts):
            return True
        endings = self.endings(state, frame)
        return any(lookahead.is_legal(state, one, self.then, waiting) for one in endings)

    def take(self, state: State, frame: Frame, option: Any) -> int:
        if option is asking.PASS or option is asking.DONE:
            return self.then if option is asking.DONE else self.declined
        assert state.question is not None
        if state.question.is_unsure and option not in self.items(state, frame):
            asking.tell_of_failure(state, state.question.chooser)
            return self.declined
        before = labels.label_of(frame, self.slot) if frame[self.slot] else PUBLIC
        frame[self.slot] += (option,)
        picked = asking.note_pick(state, option, _picks(state.question))
        labels.set_label(frame, self.slot, before | picked)
        return self.again

    def prompt(self, state: State, frame: Frame) -> Text:
        asked, picked = super().prompt(state, frame), frame[self.slot]
        return (
            stock("{question} (so far: {picks})", asked, picked, noun=self.noun)
            if picked
            else asked
        )


def _picks(question: Question) -> Items:
    return question.options[:-1] if isinstance(question.options[-1], Closing) else question.options


def _remaining(items: Items, picked: Items) -> Items:
    if not picked:
        return items
    if len(set(items)) == len(items):
        return tuple(filterfalse(set(picked).__contains__, items))
    return tuple((Counter(items) - Counter(picked)).elements())
