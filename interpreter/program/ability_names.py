"""The names by which `replace`, `remove` and `abilities(THING)` know abilities."""

from interpreter.program.model import Definition, Goal
from interpreter.syntax import nodes


def name_of(node: nodes.Declaration) -> str | None:
    match node:
        case nodes.Rule(name=name) | nodes.Hook(use=nodes.Use(name=name)):
            return name.text
        case nodes.Part():
            return f"on {node.verb.text}"
        case nodes.Goal():
            return "also win when" if node.shares_only else "win when"
        case nodes.Modifier():
            return f"modify {' '.join(node.target.span.text.split()).removeprefix('this.')}"
        case nodes.While(abilities=(only,)):
            return name_of(only)
    return None


def ability_names(thing: Definition) -> list[str]:
    """What stands in a named rule of its kind goes by the rule's name alone.

    Its own hooks and `while` lines are also listed as written, such as "after discard this".
    """
    names: list[str | None] = []
    for ability in thing.abilities:
        names += ability.rules
        is_own = isinstance(ability.home, Definition)
        if isinstance(ability.node, nodes.Declaration) and (is_own or not ability.rules):
            names.append(name_of(ability.node))
        if is_own and isinstance(hook := ability.node, nodes.Hook):
            names.append(" ".join([hook.timing, *hook.pattern.span.text.split()]))
        if is_own and ability.guard and not isinstance(ability, Goal):
            names.append(" ".join(["while", *ability.guard.span.text.split()]))
    return list(filter(None, dict.fromkeys(names)))
