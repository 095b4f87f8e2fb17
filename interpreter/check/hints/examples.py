"""Hints drawn from how the game itself says what an author was trying to."""

from collections.abc import Iterator
from itertools import chain, islice

from interpreter.check.report import usage
from interpreter.check.scope import Scope
from interpreter.program.model import Verb
from interpreter.program.types import Kind, Type, fits
from interpreter.syntax import nodes

_MOST_SEARCHED = 500
_MOST_SHOWN = 3


def modifier_of(scope: Scope, kind: Kind, field: str) -> str:
    """How one of the game's things of this kind changes a field that it does not have."""
    for thing in islice(scope.program.definitions.visible(scope.author), _MOST_SEARCHED):
        if thing.node and kind in thing.kind.lineage and not thing.author.pack.is_added:
            for one in thing.node.members:
                target = one.target if isinstance(one, nodes.Modifier) else None
                if isinstance(target, nodes.Member) and target.name.text == field:
                    return f'\nTo change it, do as "{thing.name}" does:  {one.span.text}'
    return ""


def related_verbs(scope: Scope, verb: Verb, given: Type | None = None, argument: str = "") -> str:
    """Verbs whose names go on from this one's and that take a `given`, or that it does to something
    called `argument`.
    """
    verbs = scope.program.verbs
    done = (verbs.nearest(word, scope.author) for word in _done_to(verb, argument))
    others = islice(verbs.visible(scope.author), _MOST_SEARCHED)
    longer = (one for one in others if one.name.startswith(f"{verb.name}_") and _takes(one, given))
    found = [one for one in dict.fromkeys(chain(*done, longer)) if one is not verb]
    lines = [f"  {usage(one)}{_meaning(one)}" for one in found[:_MOST_SHOWN]]
    return "\n".join(["\nOr you may mean:", *lines]) if lines else ""


def _takes(verb: Verb, given: Type | None) -> bool:
    direct = (one.type for one in verb.parameters if one.preposition is None)
    return any(given is None or fits(given, wanted) for wanted in direct)


def _meaning(verb: Verb) -> str:
    comment = verb.span.source.comment_above(verb.span.line)
    return comment and f"\n      {comment.partition('. ')[0].removesuffix('.')}."


def _done_to(verb: Verb, argument: str) -> Iterator[str]:
    waiting: list[nodes.Node] = [verb.node] if argument else []
    for node in islice(waiting, _MOST_SEARCHED):
        waiting += nodes.children(node)
        match node:
            case nodes.Phrase(arguments=(first, *_)) if first.span.text == argument:
                yield node.word.text
