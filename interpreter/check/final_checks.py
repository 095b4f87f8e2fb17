"""The mistakes that can only be told once every line has been checked."""

from interpreter import limits
from interpreter.check.report import Report, listing
from interpreter.program.model import Hook, Ignore, Program
from interpreter.program.settings import player_range
from interpreter.syntax import nodes
from interpreter.syntax.source import Source, Span

# The verbs that the runtime does itself, if the game has them.
ENTRY_VERBS = ("set_up", "take_turns", "show_board")


def check(program: Program, report: Report, last_file: Source) -> None:
    if not report.stored:
        _check_possible_typos(program, report)
    for ability in program.abilities:
        if isinstance(ability, Ignore):
            _find_ignored_rule(program, report, ability)
    if not report.has_parse_errors:
        _check_offers(program, report)
        _check_game(program, report, last_file)


def _check_possible_typos(program: Program, report: Report) -> None:
    read = {symbol.span for _, symbol in program.references}
    for name, meant in report.possible_typos:
        if name.span not in read and (match := report.speller.typo(name.name, meant)):
            message = f'"{name.name}" is a new name here, and nothing uses it'
            hint = f'"{match}" has a meaning of its own here. Any other word is only a name.'
            report.misspelt(name.span, name.name, message, match, hint)


def _find_ignored_rule(program: Program, report: Report, ignore: Ignore) -> None:
    assert isinstance(ignore.node, nodes.Ignore)
    name, rules = ignore.node.rule, program.named_rules
    if found := rules.nearest(name.text, ignore.author):
        program.references.append((name.span, found[0]))
        ignore.rule = found[0].key
    else:
        message = f'{program.title} has no rule called "{name.text}"'
        hint = f"Its rules are: {listing(rules.names(ignore.author))}" if len(rules) else ""
        report.unknown(name.span, name.text, message, rules.names(ignore.author), hint)


def _check_offers(program: Program, report: Report) -> None:
    offering = listing(verb.name for verb in program.verbs if verb.has_offer)
    for hook in program.abilities:
        if isinstance(hook, Hook) and hook.stage == "during" and not hook.pattern.verb.has_offer:
            message = f'"{hook.pattern.verb.name}" has no offer for this ability to join'
            hint = 'Use "before" or "after"' + (f", or one of: {offering}" if offering else ".")
            report.error("never-runs", hook.pattern.span, message, hint=hint)


def _check_game(program: Program, report: Report, last_file: Source) -> None:
    game = program.game
    if game is None:
        if not any(definition.kind.is_unresolved for definition in program.definitions):
            hint = 'A game needs a line like: game "My Game":\nA pack starts: pack "Name" for GAME'
            span = Span(last_file, 1, 1, 1, 1)
            report.fatal("no-game", span, "these files declare no game", hint=hint)
        return
    if report.is_clean and not player_range(program).is_sound:
        message = f"the numbers of players must run from fewest to most, within 1 to {limits.SEATS}"
        hint = "For example:  fewest_players: 2  and  most_players: 4"
        report.fatal("wrong-players", game.span, message, hint=hint)
    for name in ENTRY_VERBS:
        _check_entry(program, report, name, game.span)


def _check_entry(program: Program, report: Report, name: str, game: Span) -> None:
    for verb in program.verbs.named(name):
        if verb.parameters:
            message = f'the game runs "{name}" itself, so it takes no arguments'
            report.fatal("wrong-arguments", verb.span, message, hint=f"Write: verb {name}:")
    if program.verbs.named(name) or (report.stored and name == "show_board"):
        return
    if meant := report.speller.typo(name, (verb.name for verb in program.verbs)):
        message = f'the game runs "{name}", which nothing declares'
        report.misspelt(program.verbs.first(meant).span, meant, message, name, "")
    elif name != "show_board":
        hint = f'Add "verb {name}:" with its steps below it.'
        report.fatal("no-game", game, f'a game needs "{name}"', hint=hint)
