"""Checking the statements that ask a player something."""

from interpreter.check.bodies import expressions
from interpreter.check.scope import Scope
from interpreter.program import ir
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, TEXT, ListOf, Type
from interpreter.syntax import nodes
from interpreter.syntax.source import Span


def wording(scope: Scope, node: nodes.String | None) -> ir.Text | None:
    """Text that is only put together if somebody reads it."""
    with scope.hoisting(None):
        return expressions.text(scope, node) if node else None


def stock_wording(scope: Scope, span: Span, text: str) -> ir.Text:
    stock = ir.Text(span, TEXT, ir.Template.literal(text))
    scope.program.texts.append(stock)
    return stock


def bind_item(scope: Scope, name: nodes.Name, type_: Type) -> int:
    """Name each item of a list in turn."""
    slot = scope.bind(name, type_)
    if type_ is scope.player:
        scope.note_possible_typo(name, ["you"])
    return slot


def _question(
    scope: Scope, span: Span, clauses: nodes.Clauses, prompt: str, *, optional: bool
) -> ir.Question:
    chooser: ir.Expr = scope.local("you", span)
    if clauses.chooser:
        chooser = expressions.expect(scope, clauses.chooser, scope.player)
    quiet: ir.Expr | None = None
    if clauses.quiet:
        quiet = expressions.condition(scope, clauses.quiet_if or nodes.Name(span, "yes"))
        if not optional:
            hint = 'A quiet choice is passed unless asked for, so it needs "may" or "offer".'
            scope.fatal("misplaced", span, "a compulsory choice cannot be quiet", hint)
    asking = wording(scope, clauses.asking) or stock_wording(scope, span, prompt)
    return ir.Question(span, chooser, asking, quiet)


def choose(scope: Scope, node: nodes.Choose) -> ir.Statement:
    item_type: Type
    if node.highest is None:
        items, item_type = expressions.items(scope, node.items)
    else:
        ends = tuple(expressions.expect(scope, end, NUMBER) for end in (node.items, node.highest))
        items, item_type = ir.Op(node.span, ListOf(NUMBER), Operator.RANGE, ends), NUMBER
    fewest = most = None
    if amount := node.amount:
        fewest = expressions.expect(scope, amount.fewest or nodes.Number(node.span, 0), NUMBER)
        if amount.most is amount.fewest and amount.most:
            most = fewest
        elif amount.most:
            most = expressions.expect(scope, amount.most, NUMBER)
    prompt = f"Choose {node.name.text.replace('_', ' ')}"
    question = _question(scope, node.span, node.clauses, prompt, optional=node.optional)
    with scope.nested():
        item_slot = scope.bind(node.name, item_type)
        showing = wording(scope, node.clauses.showing)
    slot = scope.introduce(node.name, ListOf(item_type) if node.amount else item_type)
    return ir.Choose(
        node.span, question, slot, items, node.optional, fewest, most, item_slot, showing
    )


def _refuse_showing(scope: Scope, clauses: nodes.Clauses) -> None:
    if clauses.showing:
        message = '"showing" only belongs on "choose NAME from ..."'
        scope.error("misplaced", clauses.showing.span, message, "Branches have their own labels.")


def may(scope: Scope, node: nodes.May) -> ir.Statement:
    _refuse_showing(scope, node.clauses)
    question = _question(scope, node.span, node.clauses, "You may", optional=True)
    branch = _branch(scope, nodes.Branch(node.span, node.label, None, None, None, node.body))
    return ir.Menu(node.span, question, (branch,), optional=True)


def menu(scope: Scope, node: nodes.Menu) -> ir.Statement:
    _refuse_showing(scope, node.clauses)
    prompt = "You may" if node.is_offer else "Choose one"
    question = _question(scope, node.span, node.clauses, prompt, optional=node.is_offer)
    branches = tuple(_branch(scope, branch) for branch in node.branches)
    joins = scope.verb if node.is_offer else None
    if joins:
        joins.has_offer = True
    declined = node.declined
    if declined is None:
        return ir.Menu(node.span, question, branches, node.is_offer, joins)
    if not node.is_offer:
        message = '"choose one" cannot be declined, so it has no "else"'
        scope.fatal("misplaced", declined.span, message, 'Write "offer:" to allow a Pass.')
    label, body = wording(scope, declined.label), scope.block(declined.body)
    return ir.Menu(node.span, question, branches, node.is_offer, joins, label, body)


def _branch(scope: Scope, node: nodes.Branch) -> ir.Branch:
    slot = items = None
    with scope.nested():
        with scope.hoisting(None):
            if node.name and node.items:
                items, item_type = expressions.items(scope, node.items)
                slot = bind_item(scope, node.name, item_type)
            test = expressions.condition(scope, node.condition) if node.condition else None
            label = expressions.text(scope, node.label)
        return ir.Branch(node.span, label, slot, items, test, scope.block(node.body))
