"""Writing the abilities of a card at random, so that every name has the type that is wanted."""

import re
from itertools import count

from interpreter.program.types import item_of, spell

OPTIONAL = "Optional"  # starts the label of all that can be declined
_DEEPEST = 2


def indented(lines):
    return [f"  {line}" for line in lines]


class Writer:
    """A scope has the names that statements have bound, with the name of each one's type."""

    def __init__(self, words, program, chance):
        self.words, self._verbs, self.chance = words, program.verbs, chance
        self._numbers = count(1)

    def _name(self, stem):
        return f"{stem}{next(self._numbers)}"

    def _pick(self, items):
        return self.chance.choice(list(items))

    def _one_in(self, number):
        return self.chance.randrange(number) == 0

    def fill(self, template, scope):
        return re.sub(r"<(\w+)>", lambda found: self.term(found[1], scope), template)

    def term(self, key, scope):
        names = [name for name, type_ in scope.items() if type_ == key]
        if names and not self._one_in(4):
            return names[-1]
        return self.fill(self._pick(self.words.tables[key]), scope)

    def _about(self, table, scope, subject=None):
        """An entry of a table by type: of `subject`, a name with its type, or of anything."""
        if subject is None or subject[1] not in table:
            in_scope = [type_ for type_ in scope.values() if type_ in table]
            type_ = self._pick(in_scope or table)
            subject = self.term(type_, scope), type_
        return self.fill(self._pick(table[subject[1]]), scope).replace("$", subject[0])

    def test(self, scope, subject=None):
        return self._about(self.words.tests, scope, subject)

    def secret_test(self, scope, subject=None):
        return self._about(self.words.secret_tests, scope, subject)

    def _secret(self, scope, subject=None):
        return self._about(self.words.secret_facts, scope, subject)

    def _parameters(self, verb):
        """Those of types that there are words for."""
        for parameter in self._verbs.first(verb).parameters:
            type_ = item_of(parameter.type).name
            if type_ in self.words.tables:
                yield parameter, type_, f"{parameter.preposition} " if parameter.preposition else ""

    def action(self, scope):
        """One line that the table sees. It is a verb of the game's, or an idiom."""
        if self._one_in(3):
            return self.term("idiom", scope)

        def fits(verb):
            return any(type_ in scope.values() for _, type_, _ in self._parameters(verb))

        verb = self._pick([*filter(fits, self.words.actions)] or self.words.actions)
        parts = [
            preposition + self.term(type_, scope)
            for parameter, type_, preposition in self._parameters(verb)
            if not parameter.optional or (type_ == "player" and self._one_in(4))
        ]
        return " ".join([verb, *parts])

    def pattern(self, scope):
        """With the scope of the hook's body."""
        verb, parts, inner = self._pick(self.words.events), [], dict(scope)
        for parameter, type_, preposition in self._parameters(verb):
            if self._one_in(3):
                inner[name := self._name("some")] = spell(parameter.type)
                parts.append(f"{preposition}any {name}")
            elif type_ == "player" and not self._one_in(3):
                parts.append(preposition + self.term(type_, scope))
        return " ".join([verb, *parts]), inner

    def block(self, scope, depth=0):
        forms = [self._act, self._act, self._say, self._roll, self._idiom, self._secret_if]
        if depth < _DEEPEST:
            forms += [self._choose] * 4 + [self._last] * 2
            forms += [self._if, self._may, self._menu, self._each, self._require]
            forms += [self._pay] * 2
        return self._pick(forms)(scope, depth + 1)

    def _then(self, scope, depth):
        return self.block(scope, depth) if self._one_in(2) else [self.action(scope)]

    def _act(self, scope, _):
        return [self.action(scope) for _ in range(self.chance.randint(1, 2))]

    def _idiom(self, scope, _):
        return self.term("procedure", scope).split("\n")

    def _say(self, scope, _):
        secret, audience = self._secret(scope), " to you" * self._one_in(4)
        if self._one_in(2):
            return [f'say "Word is: {{{secret}}}."{audience}', self.action(scope)]
        name = self._name("fact")
        return [f"let {name} = {secret}", f'say "Word is: {{{name}}}."{audience}']

    def _roll(self, scope, depth):
        name = self._name("pips")
        die = self.term("die", scope)
        return [f"let {name} = {die}", *self._then({**scope, name: "number"}, depth)]

    def _secret_if(self, scope, _):
        return [f"if {self.secret_test(scope)}:", '  say "It is so."', f"  {self.action(scope)}"]

    def _list(self, scope):
        type_ = self._pick(["player", *self.words.lists])
        return self.fill(self._pick(self.words.lists[type_]), scope), type_

    def _choose(self, scope, depth):
        (items, type_), name = self._list(scope), self._name("pick")
        inner, subject = {**scope, name: type_}, (name, type_)
        line, checks = f"choose {name} from {items}", []
        if self._one_in(4):
            line += f" where {self.test(scope, ('it', type_))}"
        elif type_ in self.words.secret_tests and self._one_in(2):
            checks = [f"require {self.secret_test(inner, subject)}", 'say "It is so."']
        if self._one_in(5):
            line += f" by {self.term('player', scope)}"
        if self._one_in(4):
            line += f', showing "{{{name}}}: {{{self._secret(inner, subject)}}}"'
        elif self._one_in(5):
            line += f', asking "Which, given {{{self._secret(scope)}}}?"'
        return [line, *checks, *self._then(inner, depth)]

    def _last(self, scope, _):
        moment = self.term("moment", scope)
        if self._one_in(4):
            return [f"after next {moment}:", f"  {self.action(scope)}"]
        if self._one_in(4):
            pattern, inner = self.pattern(scope)
            return [f"until {moment}:", f"  after {pattern}: {self.gentle_action(inner)}"]
        return [f"until {moment}:", f"  {self.term('passive', scope)}"]

    def gentle_action(self, scope):
        """For a hook that it might set off again."""
        return f'say "Word is: {{{self._secret(scope)}}}."'

    def _if(self, scope, depth):
        then, otherwise = self.block(scope, depth), self.action(scope)
        return [f"if {self.test(scope)}:", *indented(then), f"else: {otherwise}"]

    def _may(self, scope, depth):
        may = [f'may "{OPTIONAL} step":', *indented(self.block(scope, depth))]
        return [self.action(scope), "if has_options:", *indented(may)]

    def _menu(self, scope, depth):
        (items, type_), name = self._list(scope), self._name("each")
        action = self.action({**scope, name: type_})
        return [
            f"choose one by {self.term('player', scope)}:",
            f'  "One way, {{{self._secret(scope) if self._one_in(3) else 1}}}":',
            *indented(indented(self.block(scope, depth))),
            f'  "Another, {{{name}}}" for each {name} in {items}: {action}',
        ]

    def _each(self, scope, depth):
        (items, type_), name = self._list(scope), self._name("each")
        body = self._then({**scope, name: type_}, _DEEPEST)
        return [f"for each {name} in {items}:", *indented(body)]

    def _pay(self, scope, depth):
        return [*self.term("cost", scope).split("\n"), *self._then(scope, _DEEPEST)]

    def _require(self, scope, depth):
        return [f'require {self.test(scope)} else "Not now."', *self.block(scope, depth)]

    def part(self, verb, scope=None):
        return [f"on {verb}:", *indented(self.block(scope or {}))]

    def standing_ability(self):
        """For a card that stays in play."""
        forms = [self._passive, self._passive, self._trigger, self._reaction, self._optional]
        return self._pick(forms)()

    def _passive(self):
        line = self.term("passive", {})
        if line.startswith("modify") and self._one_in(2):
            line += f" if {(self.secret_test if self._one_in(3) else self.test)({})}"
        return [line]

    def _trigger(self):
        return [f"{self.term('trigger', {})}:", *indented(self.block({}, 1))]

    def _reaction(self):
        pattern, scope = self.pattern({})
        heading = f'may use "{OPTIONAL} reply" once per turn after {pattern} if has_options:'
        if self._one_in(2):
            return [heading, *indented(self.block(scope, 1))]
        return [f"after {pattern} if origin != this:", f"  {self.action(scope)}"]

    def _optional(self):
        limit, window = self._pick(["turn", "game"]), self.term("window", {})
        heading = f'may use "{OPTIONAL} power" once per {limit} {window} if has_options:'
        return [heading, *indented(self.block({}))]
