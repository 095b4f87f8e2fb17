"""What the board shows unasked: a pack's zones, counters and tokens, or all of a game's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from interpreter.program.model import Field
from interpreter.program.types import NUMBER, TRUTH, Kind, ZoneOf
from interpreter.runtime.compiled.layout import EVERYONE, MODEL, SEAT_BIT, column_of, fixed_bound
from interpreter.runtime.data import (
    GAME,
    HIDDEN,
    NO_TEXT,
    NOTHING,
    Text,
    Thing,
    literal,
    stock,
    thing,
)
from interpreter.runtime.faults import Fault
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.state import visibility
from interpreter.runtime.state.changes import changes
from interpreter.runtime.state.game_state import State, has_field
from interpreter.runtime.text.board.drawing import (
    CardsDraft,
    CounterDraft,
    Draft,
    NoteDraft,
    PartDraft,
    SectionDraft,
    TokenDraft,
)
from interpreter.runtime.text.wording import Voice

_UNKNOWN: Final = literal("?")
_LONGEST_ROW: Final = 8  # more cards than this are a pile, unless they are in play
_PLACES_ACROSS: Final = 4


class Extras:
    """The parts for the fields that `show_board` leaves out, for one viewer."""

    def __init__(
        self, true: State, masked: State, viewer: Thing, draft: Draft, voice: Voice
    ) -> None:
        self._true, self._state, self._viewer, self._draft = true, masked, viewer, draft
        self._t = voice.word
        self._observers = visibility.mask_of_all(true, [viewer] if viewer else true.players)
        self._is_whole_board = not masked.compiled.program.verbs.named("show_board")
        self._fields = masked.compiled.drawn_unasked
        self._of_pieces = [one for one in self._fields if one.kind.name not in ("game", "player")]

    def add_to_draft(self) -> None:
        """Those of the game and the players. A card's or a place's are asked for as it is drawn."""
        state, draft = self._state, self._draft
        if self._is_whole_board:
            draft.sections += [SectionDraft(one, owner=one) for one in state.players]
        fields = [
            (field, holder)
            for holder in (GAME, *state.players)
            for field in self._fields
            if has_field(state, holder, field.kind)
        ]
        places = [one for one in fields if self._holds_places(*one)]
        for field, holder in places:
            self._add_places(field, holder)
        secrets: list[PartDraft] = []
        for field, holder in fields:
            if (field, holder) in places or self._add_as_token(field, holder):
                continue
            part = self._part(field, holder, self._is_whole_board)
            if part and holder is self._viewer and self._is_own_secret(field):
                secrets.append(part)
                part = self._as_others_see(part)
            if part:
                draft.on[holder].append(part)
        self._add_secrets(secrets, fields)

    def on(self, subject: Thing) -> list[PartDraft]:
        fields = [one for one in self._of_pieces if has_field(self._state, subject, one.kind)]
        return [part for field in fields if (part := self._part(field, subject, False))]

    def changed_things(self) -> Iterator[Thing]:
        """Those that have something to show, even if the board does not draw them."""
        state, first = self._state, self._state.compiled.layout.first_card
        for _, rows, _ in changes(state, [column_of(f) for f in self._of_pieces if not f.derived]):
            yield from (thing(row) for row in rows if row >= first)

    def _printed(self, at: int, subject: Thing) -> object:
        state = self._state
        if subject >= len(state.printed[at]):
            subject = state.compiled.layout.copy(state.columns[MODEL][subject])
        return state.printed[at][subject]

    def _label(self, field: Field) -> Text:
        is_score = field is self._state.compiled.program.score
        words = self._t("score" if is_score else field.name.replace("_", " "))
        return literal(words[:1].upper() + words[1:])

    def _is_seen(self, field: Field, holder: Thing, observers: int) -> bool:
        viewers = visibility.field_viewers(self._true, column_of(field), holder)
        return viewers & observers == observers

    def _is_known(self, field: Field, holder: Thing, observers: int) -> bool:
        """A formula or a modifier can work a secret into an open field."""
        state = self._state
        if not (field.derived or self._is_seen(field, holder, observers)):
            return False
        if not field.derived and field not in state.compiled.modified:
            return True
        flow, own = Flow(state, observers), state.compiled.values[field].frame_for(holder)
        try:
            is_known = not flow.is_unknown(flow.of_field(field, own))
            if is_known and field.derived:
                state.compiled.values[field].of(state, holder)
        except Fault:
            if not field.derived:
                raise
            return False  # such as an average of nothing, before the first round
        return is_known

    def _part(self, field: Field, holder: Thing, even_if_empty: bool) -> PartDraft | None:
        state, at = self._state, column_of(field)
        if field.is_zone:
            held = state.columns[at][holder]
            return self._cards(field, held) if held or even_if_empty else None
        if not self._is_known(field, holder, self._observers):
            sort = CounterDraft if field.type is NUMBER else NoteDraft
            return sort(self._label(field), _UNKNOWN)
        value = state.compiled.values[field].of(state, holder)
        if field.type is TRUTH:
            return TokenDraft(self._label(field)) if value else None
        if field.type is not NUMBER:
            return NoteDraft(self._label(field), value) if value and value != NO_TEXT else None
        limit = fixed_bound(field.at_most)
        # An empty track that a pack adds to the game's own kind would be on everyone's things.
        is_track = limit is not None and field.kind.author.pack is field.author.pack
        if value or even_if_empty or is_track or field.derived or self._printed(at, holder):
            return CounterDraft(self._label(field), value, NO_TEXT if limit is None else limit)
        return None

    def _cards(self, field: Field, held: tuple[Thing, ...]) -> CardsDraft:
        is_spread = field.in_play or field.seen_by is not None or len(held) <= _LONGEST_ROW
        is_pile = field.face_down or not is_spread
        return CardsDraft(self._label(field), held, "card_pile" if is_pile else "card_row")

    def _is_own_secret(self, field: Field) -> bool:
        everyone = visibility.mask_of_all(self._true, self._true.players)
        # What each rival has seen in private does not count: that would tell the viewer of it.
        knows, public = (self._is_known, EVERYONE) if field.derived else (self._is_seen, everyone)
        is_mine = knows(field, self._viewer, self._observers)
        return is_mine and not knows(field, self._viewer, public)

    def _as_others_see(self, part: PartDraft) -> PartDraft:
        if isinstance(part, CardsDraft):
            shown = {one for one in part.things if visibility.is_seen(self._true, one, EVERYONE)}
            return part._replace(
                things=tuple([it if it in shown else HIDDEN for it in part.things])
            )
        sort = CounterDraft if isinstance(part, CounterDraft) else NoteDraft
        return sort(part.label, _UNKNOWN)

    def _add_secrets(self, parts: list[PartDraft], fields: list[tuple[Field, Thing]]) -> None:
        """A role that was `dealt` stays covered. A hand is only private."""
        roles = [self._label(field) for field, _ in fields if field.dealt]
        for secrecy, title in (
            ("private_panel", self._t("Only you see")),
            ("covered_panel", self._t("Your secret")),
        ):
            own = [
                one._replace(layout="text_list") if isinstance(one, CardsDraft) else one
                for one in parts
                if (one.label in roles) == (secrecy == "covered_panel")
            ]
            if own:
                section = SectionDraft(literal(title), (), self._viewer, secrecy, parts=own)
                self._draft.sections.append(section)

    def _holds_places(self, field: Field, holder: Thing) -> bool:
        """Whether it is an open zone of things that hold others, or that players stand on."""
        if not isinstance(field.type, ZoneOf) or field.is_secret:
            return False
        kind, held = field.type.item, self._state.columns[column_of(field)][holder]
        if not held or len(held) > _PLACES_ACROSS**3:
            return False
        is_only_zone = [one.type for one in self._fields].count(field.type) == 1
        return is_only_zone and any(
            (one.is_zone and one.kind is kind) or (one.type is kind and one.kind.name == "player")
            for one in self._fields
        )

    def _add_places(self, field: Field, holder: Thing) -> None:
        sections = self._draft.sections
        section = SectionDraft(self._label(field), owner=NOTHING if holder is GAME else holder)
        section.layout, section.group = "place_grid", _PLACES_ACROSS
        section.places = self._state.columns[column_of(field)][holder]
        if holder is GAME:
            sections.insert(next((at for at, one in enumerate(sections) if one.owner), 0), section)
        else:
            section.title = stock("{word} ({details})", section.title, holder)
            sections.append(section)

    def _add_as_token(self, field: Field, holder: Thing) -> bool:
        """The game's field that names a player, or a player's that names a place, is a token."""
        if not isinstance(field.type, Kind) or field.is_secret or field.derived:
            return False
        state, draft = self._state, self._draft
        base = state.compiled.values[field].of(state, holder)
        if holder is GAME and state.columns[SEAT_BIT][base]:
            draft.on[base].append(TokenDraft(self._label(field)))
            return True
        if base is HIDDEN or not any(base in one.places for one in draft.sections):
            return False
        alike = [one for one in self._fields if (one.kind, one.type) == (field.kind, field.type)]
        is_pawn = holder is not GAME and self._is_whole_board and len(alike) == 1
        label = NO_TEXT if is_pawn else self._label(field)
        draft.on[base].append(TokenDraft(label, NOTHING if holder is GAME else holder))
        return True
