"""Abilities about `you` that work only where nobody holds their thing, and so do nothing."""

from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Field, Hook, Part, Program
from interpreter.program.operators import Operator
from interpreter.program.types import Kind, ZoneOf, fits

_HINT = (
    'To mean the player whose turn it is, give it the line "controller: active".\n'
    'To mean whoever does something, name them in the pattern with "any NAME".'
)


def check(analysis: Analysis, report: Report) -> None:
    program = analysis.program
    controller = program.fields.first("controller")
    zones = [field for field in program.fields if field.is_zone]
    for thing in program.definitions:
        is_seated = thing is program.game or thing is program.player
        if is_seated or not thing.copies or thing.formula(controller) is not controller.default:
            continue
        for ability in thing.abilities:
            if ability.home is not thing or not analysis.is_whole(ability.span):
                continue
            places = _where_it_works(ability, thing, zones)
            is_unheld = places and all(_is_nobodys(program, one, zones) for one in places)
            if is_unheld and (you := _mention_of_you(analysis, ability)):
                message = f'nobody holds "{thing.name}" where this works, so it has no "you"'
                report.warning("unsaid-player", you.span, message, _HINT)


def _holding(kind: Kind, zones: list[Field]) -> list[Field]:
    return [one for one in zones if isinstance(one.type, ZoneOf) and fits(kind, one.type.item)]


def _where_it_works(ability: Ability, thing: Definition, zones: list[Field]) -> list[Field]:
    """Empty if it could be anywhere."""
    is_about_itself = isinstance(ability, Hook) and ability.pattern.own_parameter is not None
    if is_about_itself or isinstance(ability, Part):
        return []
    if ability.guard is None:
        return [one for one in _holding(thing.kind, zones) if one.in_play]
    for test in ir.conjuncts(ability.guard):
        match test:
            case ir.Op(
                name=Operator.IN,
                arguments=(
                    ir.Local(slot=ir.THIS),
                    ir.Op(name=Operator.CONTENTS, arguments=(ir.Read() as zone,)),
                ),
            ) if zone.field.is_zone:
                return [zone.field]
    return []


def _is_nobodys(program: Program, zone: Field, zones: list[Field]) -> bool:
    """It is the game's, or belongs to things that lie only in the game's zones."""
    if zone.is_global:
        return True
    could_be_player = fits(program.builtin_kind("player"), zone.kind)
    return not could_be_player and all(one.is_global for one in _holding(zone.kind, zones))


def _mention_of_you(analysis: Analysis, ability: Ability) -> ir.Node | None:
    """The word itself, a value of the game's that has it, or a question for them."""
    for node in ir.walk(*ability.contents()):
        match node:
            case ir.Question(chooser=ir.Local(slot=ir.YOU)):
                return node
            case ir.Read(subject=None) if node.field.derived:
                formulas = (one.expr for one in analysis.formulas[node.field])
                if any(map(_is_you, ir.walk(*formulas))):
                    return node
            case _ if _is_you(node):
                return node
    return None


def _is_you(node: ir.Node) -> bool:
    return isinstance(node, ir.Local) and node.slot == ir.YOU and node.span.text == "you"
