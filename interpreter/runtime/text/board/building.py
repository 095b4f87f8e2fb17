"""Wording a draft as sections, with each part on the thing that it lies on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Final, assert_never

from interpreter import limits
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT
from interpreter.runtime.data import FIRST_SEAT, GAME, HIDDEN, NO_TEXT, Text, Thing, literal
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text.board.automatic import Extras
from interpreter.runtime.text.board.drawing import (
    CardsDraft,
    CounterDraft,
    Draft,
    NoteDraft,
    PartDraft,
    SectionDraft,
    TokenDraft,
)
from interpreter.runtime.text.board.lines import Wording
from interpreter.runtime.text.board.sections import (
    Cards,
    Counter,
    Note,
    Part,
    Piece,
    Row,
    Section,
    Slot,
    Token,
)
from interpreter.runtime.text.wording import NO_WORDS, Page, Reader

_DEEPEST: Final = 6  # things on things


def build(masked: State, draft: Draft, extras: Extras, read: Reader) -> tuple[Section, ...]:
    return _Builder(masked, draft, extras, read).sections()


class _Builder:
    def __init__(self, state: State, draft: Draft, extras: Extras, read: Reader) -> None:
        self._state, self._draft, self._extras = state, draft, extras
        self._read, self._wording = partial(read, page=Page()), Wording(read.voice)
        self._t = read.voice.word
        self._drawn: set[Thing] = {HIDDEN}
        self._path: list[Thing] = []
        self._room = limits.BOARD_PIECES
        self._reverse = state.compiled.value("face_reverse")
        self._text = state.compiled.value("text")

    def sections(self) -> tuple[Section, ...]:
        drafts, on = self._draft.sections, self._draft.on
        for holder in (GAME, *self._state.players):
            if parts := on.pop(holder, None):
                home = self._home_of(holder)
                home.parts += parts
                if home.brief is not None:
                    home.brief += parts
        built = {id(one): self._section(one) for one in drafts}
        for subject in sorted({*on, *self._extras.changed_things()}):
            # What lies on a thing that is not drawn would be lost, so the thing is drawn too.
            if subject not in self._drawn and self._room > 0 and self._parts_on(subject):
                owner = self._state.columns[self._state.compiled.layout.owner][subject]
                home = self._home_of(owner or GAME)
                section = built.get(id(home)) or self._section(home)
                extra = self._part(CardsDraft(NO_TEXT, (subject,)))
                built[id(home)] = section._replace(parts=(*section.parts, extra))
        return tuple([built[id(one)] for one in drafts])

    def _home_of(self, holder: Thing) -> SectionDraft:
        """A player's first open panel, or one for the table's own things. It is made at need."""
        drafts = self._draft.sections
        if holder is GAME:
            home = SectionDraft(literal(self._t("On the table")))
            found = (one for one in drafts if one.title == home.title)
        else:
            home = SectionDraft(holder, owner=holder)
            found = (one for one in drafts if one.owner is holder and one.secrecy == "open_panel")
        if existing := next(found, None):
            return existing
        is_later = (
            bool(one.owner) if holder is GAME else one.secrecy != "open_panel" for one in drafts
        )
        drafts.insert(next((at for at, later in enumerate(is_later) if later), len(drafts)), home)
        return home

    def _seat(self, player: Thing) -> int | None:
        return player - FIRST_SEAT if self._state.columns[SEAT_BIT][player] else None

    def _section(self, draft: SectionDraft) -> Section:
        read, parts = self._read, self._parts(draft.parts)
        places = tuple([self._piece(one, False) for one in draft.places if one])
        rows = [
            Row(
                read(row.label),
                tuple([Slot(self._parts(cell.parts), cell.style) for cell in row.cells]),
                at < draft.above,
            )
            for at, row in enumerate(draft.rows)
        ]
        brief = [
            read(one) if isinstance(one, Text) else self._wording.brief(self._part(one))
            for one in draft.brief or ()
        ]
        if draft.brief is None:
            brief = list(map(self._wording.brief, parts))
        return Section(
            title=read(draft.title),
            owner=self._seat(draft.owner),
            secrecy=draft.secrecy,
            layout=draft.layout if places else "table",
            brief=tuple(filter(None, brief)),
            parts=parts,
            places=places,
            group=draft.group,
            group_label=read(draft.group_label),
            headings=tuple(map(read, draft.headings)),
            rows=tuple(rows),
        )

    def _parts(self, drafts: Iterable[PartDraft]) -> tuple[Part, ...]:
        return tuple([self._part(one) for one in drafts])

    def _part(self, draft: PartDraft) -> Part:
        read = self._read
        match draft:
            case NoteDraft():
                return Note(read(draft.label), read(draft.text))
            case CardsDraft():
                return self._cards(draft)
            case TokenDraft():
                name = read(draft.owner) if draft.owner else NO_WORDS
                return Token(read(draft.label), self._seat(draft.owner), name, draft.style)
            case CounterDraft():
                return Counter(read(draft.label), read(draft.value), read(draft.limit), draft.style)
        assert_never(draft)

    def _cards(self, draft: CardsDraft) -> Cards:
        things, has_text = [one for one in draft.things if one], draft.layout == "text_list"
        seen = [one for one in things if one is not HIDDEN]
        pieces = [self._piece(one, has_text) for one in seen if self._room > 0]
        deck = self._state.columns[MODEL][draft.deck]
        return Cards(
            label=self._read(draft.label),
            layout=draft.layout,
            pieces=tuple(pieces),
            face_down=len(things) - len(seen),
            total=len(things),
            is_top_hidden=bool(things) and things[0] is HIDDEN,
            back=deck.name if deck and draft.deck is not HIDDEN else "",
        )

    def _parts_on(self, subject: Thing) -> Sequence[PartDraft]:
        drawn = self._draft.on.get(subject, [])
        # An empty row of attachments says nothing.
        drawn = [one for one in drawn if not isinstance(one, CardsDraft) or one.things]
        return drawn + self._extras.on(subject)

    def _piece(self, subject: Thing, has_text: bool) -> Piece:
        state, name = self._state, self._read(subject)
        self._room -= 1
        if subject is HIDDEN:
            return Piece(name, "", "", "", NO_WORDS, (), "plain")
        self._drawn.add(subject)
        parts: tuple[Part, ...] = ()
        style = "plain"
        drafts = self._parts_on(subject) if self._room > 0 else ()
        if drafts and subject not in self._path and len(self._path) < _DEEPEST:
            self._room -= len(drafts)
            self._path.append(subject)
            parts = self._parts(drafts)
            self._path.pop()
            styles = (one.style for one in parts if type(one) is Token)
            style = next((one for one in styles if one != "plain"), style)
        other = state.columns[MODEL][self._reverse.of(state, subject)]
        return Piece(
            name=name,
            id=name.spans[0].id if name else "",
            face=state.columns[MODEL][subject].name,
            reverse=other.name if other else "",
            text=self._read(self._text.of(state, subject)) if has_text else NO_WORDS,
            parts=parts,
            style=style,
        )
