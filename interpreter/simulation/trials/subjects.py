"""Which things are tried, and what can be told of each from its rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import frozen

from interpreter.errors import PlayError
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Goal, Hook, Part, Program
from interpreter.runtime import Rules
from interpreter.simulation.census import Census
from interpreter.simulation.job import BASELINE, SUBJECT, Job

_DEALS_SAMPLED = 100


@frozen
class Subject:
    """A card or a role, under the rules of one arm.

    `earlier` is the last arm's thing, if it is set against that. `peers` are the game's
    own cards of its pool. One that `is_named` by other rules may be meant to hurt its holder.
    """

    thing: Definition
    name: str
    arm: int
    is_role: bool
    earlier: Definition | None = None
    peers: frozenset[str] = frozenset()
    is_playable: bool = False
    is_named: bool = False
    is_only_abilities: bool = False


def subjects(job: Job, rules: Sequence[Rules], censuses: Sequence[Census]) -> list[Subject]:
    """The thing being tuned, at each value. Or else what the packs in question add or change."""
    if job.tuned:
        earlier = censuses[-1].thing_named(job.tuned)
        # The game may not work without a card of its own that its rules name.
        is_needed = not earlier.author.pack.is_added and earlier not in censuses[-1].roles
        was = earlier if is_needed and _is_named(earlier, rules[-1].program) else None
        return [
            _subject(census.thing_named(job.tuned), arm, rules[arm].program, census, was)
            for arm, census in enumerate(censuses[:-1])
        ]
    if set(job.bots) == {"random"}:
        return []  # a card's worth to them says little
    program, census = rules[SUBJECT].program, censuses[SUBJECT]
    baseline = rules[BASELINE].program if len(rules) > 1 else None
    found = (
        _subject(thing, SUBJECT, program, census, was) for thing, was in _added(census, baseline)
    )
    # The cards of a role's own deck are judged through the role.
    return [
        one
        for one in found
        if one.peers
        or (one.is_role and not _is_a_later_form(one.thing, job, rules[SUBJECT], census))
    ]


def _is_a_later_form(role: Definition, job: Job, rules: Rules, census: Census) -> bool:
    """Whether other rules name it, and nobody is dealt it."""
    given = (one.expr for thing in census.roles for one in thing.settings.values())
    is_named = any(isinstance(one, ir.Named) and one.definition is role for one in ir.walk(*given))
    if role in rules.cast_of(job.cast) or not (is_named or _is_named(role, rules.program)):
        return False
    with suppress(PlayError):  # it is reported with the games
        for seed in range(_DEALS_SAMPLED):
            game = rules.new_game(job.players, seed, turn_cap=0, log=False)
            if census.names[role] in census.roles_by_seat(game):
                return False
    return True


def _added(
    census: Census, baseline: Program | None
) -> Iterator[tuple[Definition, Definition | None]]:
    shared = {pack.name for pack in baseline.packs} if baseline else set()
    before = (
        {(one.author.pack.name, one.name): one for one in baseline.definitions} if baseline else {}
    )
    for thing in census.names:
        if thing not in census.unwritten and (thing in census.roles or thing in census.pieces):
            is_new = [one.pack.is_added and one.pack.name not in shared for one in thing.authors]
            earlier = before.get((thing.author.pack.name, thing.name))
            if is_new[0]:
                yield thing, None
            elif any(is_new) and earlier and earlier.copies:
                yield thing, earlier


def _subject(
    thing: Definition, arm: int, program: Program, census: Census, earlier: Definition | None = None
) -> Subject:
    name = census.names[thing]
    if thing in census.roles:
        return Subject(thing, name, arm, True, earlier)
    own = [one for one in census.pieces if not one.author.pack.is_added]
    pool = census.pool_of(thing)
    alike = [one for one in own if one not in census.unwritten and census.pool_of(one) == pool]
    is_named = _is_named(thing, program)
    return Subject(
        thing,
        name,
        arm,
        False,
        earlier,
        frozenset(census.names[one] for one in alike if one is not thing),
        thing in census.cards,
        is_named,
        not is_named and _is_only_abilities(thing, own, census),
    )


def _is_named(thing: Definition, program: Program) -> bool:
    """Whether a rule of play that is not its own picks it out by name."""
    bodies: list[ir.Node | None] = [step for verb in program.verbs for step in verb.body]
    for ability in program.abilities:
        bodies += () if ability.home is thing else ability.contents()
    return any(
        node.definition is thing
        if isinstance(node, ir.Named)
        else isinstance(node, ir.Const)
        and isinstance(node.value, frozenset)
        and thing in node.value
        for node in ir.walk(*bodies)
    )


def _is_only_abilities(card: Definition, own: list[Definition], census: Census) -> bool:
    """Whether a game that goes the same without its abilities shows that it did nothing.

    That is not so if a card is worth having for its fields alone, or if the bots have a say in
    its abilities, or if these could be telling somebody a secret.
    """

    def printed(thing: Definition) -> set[Field]:
        return {field for field in thing.settings if not field.author.is_prelude}

    kin = [one for one in own if one.kind is card.kind and one is not card]
    if len(kin) < 2 or not printed(card) <= set[Field]().union(*map(printed, kin)):
        return False
    if any(printed(one) <= printed(card) for one in kin if not _written_on(one)):
        return False
    for ability in _written_on(card):
        is_chosen = isinstance(ability, Hook) and ability.use is not None
        is_chosen |= isinstance(ability, Part) and ability.verb is not census.verb
        if (
            is_chosen
            or isinstance(ability, Goal)
            or any(map(_is_aside, ir.walk(*ability.contents())))
        ):
            return False
    return True


def _written_on(thing: Definition) -> list[ir.Ability]:
    return [one for one in thing.abilities if isinstance(one.home, Definition)]


def _is_aside(node: ir.Node) -> bool:
    """A step that is up to a player, or that tells them something."""
    if isinstance(node, ir.Say):
        return isinstance(node.message, ir.Text) and node.audience is not None
    return isinstance(node, ir.Menu) or (isinstance(node, ir.Choose) and node.optional)
