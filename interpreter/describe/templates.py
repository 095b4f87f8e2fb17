"""Filling in the wording that a verb or a field declares with `reads`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from attrs import evolve

from interpreter.describe import english
from interpreter.describe.context import Context
from interpreter.describe.english import Clause, Words
from interpreter.program import ir
from interpreter.program.model import Field
from interpreter.program.types import NUMBER

Piece = str | Words

_HELPING_VERB = re.compile(rf" ({'|'.join(english.HELPING_VERBS)})\b")
_NOUN_START = re.compile("(the|an?|any) ")


def slots_in(*roots: ir.Node | None) -> set[int]:
    return {node.slot for node in ir.walk(*roots) if isinstance(node, ir.Local)}


def is_noun(wording: ir.Text) -> bool:
    """A verb may be worded as a moment or a result: "the end of the round"."""
    return bool(_NOUN_START.match(wording.template.source))


def is_silent(word: Field) -> bool:
    """An empty wording keeps a field that is only for the game's own use off the cards."""
    return word.reads is not None and not word.reads.template.source


def _chosen_parts(wording: ir.Text, absent: Collection[int]) -> Iterator[str | ir.Expr]:
    """The parts. Of each [one|other], the first that mentions no absent slot."""
    choices: list[list[str | ir.Expr]] = []
    for part in wording.template.parts:
        bits = re.split(r"([][|])", part) if isinstance(part, str) else [wording.arguments[part]]
        for bit in bits:
            if bit == ("|" if choices else "["):
                choices.append([])
            elif bit == "]" and choices:
                yield from next((one for one in choices if _is_complete(one, absent)), ())
                choices = []
            elif choices:
                choices[-1].append(bit)
            else:
                yield bit
    yield from (bit for choice in choices for bit in choice)


def _is_complete(parts: list[str | ir.Expr], absent: Collection[int]) -> bool:
    return slots_in(*(one for one in parts if isinstance(one, ir.Expr))).isdisjoint(absent)


def pieces(context: Context, wording: ir.Text, absent: Collection[int] = ()) -> list[Piece]:
    """An amount too long to stand before its unit is explained at the end."""
    parts: list[str | ir.Expr] = []
    for part in _chosen_parts(wording, absent):
        if isinstance(part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += part
        elif part:
            parts.append(part)
    found: list[Piece] = []
    tail = ""
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        if isinstance(part, str):
            found.append(part)
            continue
        words = context.words(part)
        unit = re.match(r" (\w+)", following) if isinstance(following, str) else None
        has_unit = unit and (unit[1] not in english.LINKS or unit[1] == "of")
        if part.type is NUMBER and has_unit and " " in words.text:
            if words.per:
                tail += f" for {english.each_of(words.per[1])}"
                words = Words(str(words.per[0]))
            else:
                tail += f", where {context.letter()} is {words}"
                words = Words(context.letter())
        found.append(words)
    return [*found, tail] if tail else found


def joined(context: Context, found: list[Piece]) -> str:
    text, last = "", None
    for piece in found:
        if isinstance(piece, str) and not last and piece.startswith(" of "):
            text = text.removesuffix(" of")  # a wording that ends in its argument's preposition
        if isinstance(piece, Words):
            text, last = text + _counted(context, text, piece), piece
            continue
        if last and piece.startswith("'s"):
            text = text.removesuffix(last.text) + english.possessive(last)
            piece = piece.removeprefix("'s")
        elif last and last.many and (verb := re.match(r" (is|has|does|was)\b", piece)):
            agreeing = {"is": " are", "has": " have", "does": " do", "was": " were"}[verb[1]]
            piece = agreeing + piece[verb.end() :]
        text += piece.replace("(s)", "" if last and last.text in ("1", "-1") else "s")
        last = None
    context.work.spend(text)
    return re.sub(" +", " ", re.sub(r"\bforward -(?=\d)", "back ", text)).strip()


def _counted(context: Context, before: str, name: Words) -> str:
    """After "1", a name such as "Rubies" is singular, if the game's own text has that word."""
    one = english.singular(name.text) if re.search(r"(^| )1 $", before) else None
    return one if one and context.work.summary.has_word(one) else name.text


def noun(context: Context, found: list[Piece]) -> Words:
    match found:
        case [Words() as owner, str(rest)] if rest.startswith("'s "):
            return english.belonging(owner, rest.removeprefix("'s "))
    return Words(joined(context, found))


def clause(context: Context, found: list[Piece]) -> Clause:
    """The verb follows an opening placeholder, or else is the first of `is`, `has`, `can`..."""
    match found:
        case [Words() as subject, str(after), *rest] if opening := re.match(r" (\w+)", after):
            said = joined(context, [after[opening.end() :], *rest])
            return Clause(subject, english.base_form(opening[1]), said)
    for at, piece in enumerate(found):
        if isinstance(piece, str) and (verb := _HELPING_VERB.search(piece)):
            subject = noun(context, [*found[:at], piece[: verb.start()]])
            said = joined(context, [piece[verb.end() :], *found[at + 1 :]])
            subject = evolve(subject, many=verb[1] in ("are", "have"))
            return Clause(subject, english.base_form(verb[1]), said)
    return Clause(Words("it"), "be", f"the case that {joined(context, found)}")


def by_actor(context: Context, actor: Words, found: list[Piece]) -> Clause:
    """An order, "draw from your deck", as what somebody does, unless it has its own subject."""
    if found and isinstance(found[0], Words):
        return clause(context, found)
    verb, _, rest = joined(context, _with_pronouns_for(actor, found)).partition(" ")
    return Clause(actor, verb, rest)


def _reflexive(words: Words) -> Words:
    return evolve(words, text=re.sub("(^| and )you$", r"\1yourself", words.text))


def _is_subject_or_owner(following: Piece) -> bool:
    return isinstance(following, str) and bool(
        following.startswith("'s") or _HELPING_VERB.match(following)
    )


def _with_pronouns_for(actor: Words, found: list[Piece]) -> list[Piece]:
    """A verb's own "your" means whoever does it, and what you do to you is done to yourself."""
    if actor is english.YOU:
        return [
            _reflexive(one) if isinstance(one, Words) and not _is_subject_or_owner(after) else one
            for one, after in zip(found, [*found[1:], ""], strict=False)
        ]
    return [re.sub(r"\byour\b", "their", one) if isinstance(one, str) else one for one in found]
