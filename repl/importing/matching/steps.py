"""Orders as statements and bonuses as modifiers, through the `reads` of a game's verbs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product
from typing import Final, NamedTuple

from interpreter.describe.english import base_form
from interpreter.program import ir
from interpreter.program.model import Definition, Parameter, Program, Verb
from interpreter.program.types import NUMBER, Kind
from repl.importing.blocks import INDENT
from repl.importing.matching.normal_form import FILTER, NormalForm
from repl.importing.matching.nouns import Noun, Nouns

_MOST_FORMS: Final = 16
_FIRST_HOLE: Final = 910_000


class _Form(NamedTuple):
    """One way to word a verb. A group of `pattern` is named after the index of its parameter."""

    verb: Verb
    pattern: re.Pattern[str]


class _Argument(NamedTuple):
    """`chosen` is the list that the player picks it from, if they do."""

    expr: str
    chosen: Noun | None = None


class Steps:
    def __init__(self, program: Program, normal: NormalForm, examples: list[Definition]) -> None:
        self._player = program.builtin_kind("player")
        self._forms: dict[str, list[_Form]] = defaultdict(list)
        for verb in program.verbs:
            gives_things = verb.result not in (None, NUMBER)
            if verb.author.is_core and not (verb.is_builtin or gives_things):
                for words in _wordings(verb, normal):
                    self._forms[words.partition(" ")[0]] += _forms(verb, words)
        self._usual = {pair for thing in examples for pair in _targets(thing)}

    def statements(self, steps: list[str], nouns: Nouns) -> list[str] | None:
        """Only the last step can be optional: it is never plain how far a "may" reaches."""
        lines: list[str] = []
        for at, step in enumerate(steps, 1):
            order = step.removeprefix("you may ") if at == len(steps) else step
            found = {tuple(one) for one in self._readings(order, nouns)}
            if len(found) != 1:
                return None
            first, *rest = found.pop()
            if order != step:
                first = f"may {first}" if rest else f'may "Use {{this}}": {first}'
            lines += [first, *rest]
        return lines

    def _readings(self, order: str, nouns: Nouns) -> Iterator[list[str]]:
        words = order.split(" ")
        for at, word in enumerate(words):
            subject = " ".join(words[:at])
            word = base_form(word) if subject else word
            for form in self._forms.get(word, ()):
                if lines := self._read(form, subject, " ".join([word, *words[at + 1 :]]), nouns):
                    yield lines

    def _read(self, form: _Form, subject: str, order: str, nouns: Nouns) -> list[str] | None:
        verb = form.verb
        test = found[0] if (found := re.search(f" {FILTER}$", order)) else ""
        order, _, counted = order.removesuffix(test).partition(" for each ")
        if not (found := form.pattern.fullmatch(order)):
            return None
        groups = found.groupdict()
        times = groups.pop("times", "")
        said = {int(name[1:]): words for name, words in groups.items()}
        if subject:
            doer = next((at for at, one in enumerate(verb.parameters) if one.name == "you"), None)
            if doer is None or doer in said:
                return None
            said[doer] = subject
        arguments: dict[int, _Argument] = {}
        for at, words in said.items():
            parameter, argument = verb.parameters[at], None
            if parameter.type is NUMBER:
                argument, counted = _amount(words, counted and counted + test, nouns), ""
            else:
                is_list = words.startswith(("a ", "each ")) and not counted
                lead = order[: order.find(words)] if words != subject else ""
                argument = self._thing(verb, parameter, words + test * is_list, lead, nouns)
            if argument is None:
                return None
            arguments[at] = argument
        chosen = [one for one in arguments.values() if one.chosen]
        if counted or len(chosen) > 1 or (times and chosen):
            return None
        lines = [f"choose {one.expr} from {one.chosen.expr}" for one in chosen if one.chosen]
        call = " ".join(filter(None, _call(verb, arguments)))
        return [*lines, f"repeat {times} times: {call}" if times else call]

    def _thing(
        self, verb: Verb, parameter: Parameter, words: str, lead: str, nouns: Nouns
    ) -> _Argument | None:
        determiner, _, phrase = words.partition(" ")
        noun, argument = nouns.things.get(words), None
        if noun:
            argument = _Argument(noun.expr)
        elif determiner in ("a", "each") and (noun := nouns.items(phrase, f"{lead}{determiner} ")):
            # "Play a card at a place" does not pick a card that is there. Go by the game's cards.
            if noun.kind is not self._player and (verb, noun.field) not in self._usual:
                return None
            whole = f"({noun.expr})" if " where " in noun.expr else noun.expr
            argument = _Argument(noun.kind.name, noun) if determiner == "a" else _Argument(whole)
        return argument if noun and parameter.type in noun.kind.lineage else None


def modifier(sentence: str, nouns: Nouns) -> str | None:
    """For "SUBJECT has +1 FIELD", perhaps "for each" of something."""
    found = re.fullmatch(r"(.+?) has ([-+]\d+) (.+?)(?: for each (.+))?", sentence)
    if found is None:
        return None
    subject, amount, name, counted = found.groups()
    is_list = subject.startswith("each ")
    noun = nouns.items(subject[len("each ") :], "each ") if is_list else nouns.things.get(subject)
    if counted and not (rate := _amount(amount.lstrip("+"), counted, nouns)):
        return None
    # A thing named through a wide kind can be of a narrower one, which the check will settle.
    field = nouns.number_field(noun.kind, name) if noun else None
    if noun is None or not (field or name.isidentifier()):
        return None
    owner = f"({noun.expr})" if " where " in noun.expr else noun.expr
    target = f"{owner}.{field.name if field else name}".removeprefix("this.")
    return f"modify {target} by {rate.expr if counted and rate else amount}"


def block(head: str, statements: list[str]) -> tuple[str, ...]:
    if len(statements) == 1 and ":" not in statements[0]:
        return (f"{head}: {statements[0]}",)
    return (f"{head}:", *(INDENT + line for line in statements))


def _amount(number: str, counted: str, nouns: Nouns) -> _Argument | None:
    number = "1" if number == "a" else number
    if not counted:
        return _Argument(number)
    if (items := nouns.items(counted, "for each ")) is None:
        return None
    count = (
        f"count{items.expr}" if re.fullmatch(r"\([^()]*\)", items.expr) else f"count({items.expr})"
    )
    return _Argument(count if number == "1" else f"{number} * {count}")


def _call(verb: Verb, arguments: dict[int, _Argument]) -> Iterator[str | None]:
    yield verb.name
    for at in sorted(arguments):
        yield from (verb.parameters[at].preposition, arguments[at].expr)


def _wordings(verb: Verb, normal: NormalForm) -> Iterator[str]:
    """In normal form, with a mark for each argument, and with and without each optional part."""
    source = verb.reads["step"].template.source if "step" in verb.reads else ""
    if doer := re.match(r"\{you\} (\w+)", source):
        source = base_form(doer[1]) + source[doer.end() :]
    for at, parameter in enumerate(verb.parameters):
        if parameter.type is NUMBER or isinstance(parameter.type, Kind):
            mark = str(_FIRST_HOLE + at) if parameter.type is NUMBER else f"qq{at}q"
            source = source.replace(f"{{{parameter.name}}}", mark)
    parts = re.split(r"\[(.*?)\]", source.replace("(s)", ""))
    choices = [["", part] if at % 2 else [part] for at, part in enumerate(parts)]
    for words in map("".join, islice(product(*choices), _MOST_FORMS)):
        if words and not re.search("[{|]", words):
            yield normal(words)


def _forms(verb: Verb, words: str) -> Iterator[_Form]:
    pattern = re.escape(words)
    for at, parameter in enumerate(verb.parameters):
        mark, inside = (f"qq{at}q", ".+?")
        if parameter.type is NUMBER:
            mark, inside = str(_FIRST_HOLE + at), r"\d+|a"
        if mark not in pattern and not parameter.optional:
            return
        pattern = pattern.replace(mark, f"(?P<p{at}>{inside})", 1)
    yield _Form(verb, re.compile(pattern))
    if re.match(r"\w+ a ", words):
        yield _Form(verb, re.compile(pattern.replace(r"\ a\ ", r"\ (?P<times>\d{1,2})\ ", 1)))


def _targets(thing: Definition) -> Iterator[tuple[Verb, str]]:
    """Each verb that the thing does to the items of a list, with the name of that list."""
    for ability in thing.abilities:
        chosen: dict[int, ir.Expr] = {}
        found = list(ir.walk(*ability.contents()))
        for node in sorted(found, key=lambda node: (node.span.line, node.span.column)):
            if isinstance(node, ir.Choose):
                chosen[node.slot] = node.items
            for argument in node.arguments if isinstance(node, ir.Call) else ():
                items = chosen.get(argument.slot) if isinstance(argument, ir.Local) else argument
                for read in ir.walk(items):
                    if isinstance(read, ir.Read) and isinstance(node, ir.Call):
                        yield node.verb, read.field.name
