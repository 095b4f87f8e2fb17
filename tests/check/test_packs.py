"""What adding, changing, replacing and removing come to."""

from pathlib import Path

from attrs import evolve

from interpreter.check.compose import check_bundle
from interpreter.program import ir
from interpreter.program.model import Hook, Ignore, Part
from interpreter.project.bundle import RuleFile
from tests.check.support import accepted, bundle, check, codes


def thing(program, name, pack="duel"):
    return next(one for one in program.definitions.named(name) if one.author.pack.name == pack)


def setting(program, definition, field):
    return definition.formula(program.fields.first(field)).expr.value


def lines(abilities):
    return [ability.span.text for ability in abilities]


def test_a_pack_adds_things_kinds_fields_members_and_verbs():
    program = accepted("""
add to element: earth
kind trap is card:
  value depth: number = cost + 1
each player:
  pit: zone of trap, in play
verb dig (trap: trap): put trap into you.pit
trap "Pitfall" x2:
  element: earth
  on play: dig this
""")
    pitfall = thing(program, "Pitfall", "Extra")
    assert (pitfall.copies, setting(program, pitfall, "element")) == (2, "earth")
    assert program.types.first("element").members == ["fire", "ice", "storm", "earth"]
    assert program.fields.first("pit").in_play


def test_a_change_keeps_what_it_does_not_mention():
    program = accepted('change "Fireball" x5:\n  element: ice\n  after burn this: pass')
    fireball = thing(program, "Fireball")
    assert fireball.copies == 5
    assert [setting(program, fireball, field) for field in ("cost", "element")] == [2, "ice"]
    assert [type(ability) for ability in fireball.abilities] == [Part, Hook]


def test_a_replacement_takes_the_place_of_the_original():
    program = accepted('change "Sir Kay":\n  replace win when you.wounds == 9')
    first, second = lines(thing(program, "Sir Kay").abilities)
    assert first == "win when you.wounds == 9"
    assert "Second Wind" in second


def test_an_ability_is_removed_from_inside_its_group():
    program = accepted("""
relic "Ring":
  while you.unmasked:
    may use "Glow" after burn: pass
    may use "Hum" after burn: pass
change "Ring":
  remove "Glow"
""")
    (hum,) = thing(program, "Ring", "Extra").abilities
    assert hum.use.name.template.source == "Hum"
    assert hum.guard is not None


def test_a_kinds_rule_is_removed_from_one_thing_or_from_all():
    rule = 'each knight:\n  rule "Vow": forbid unmask you\n'
    program = accepted(f'{rule}change "Dame Ragnell":\n  remove "Vow"')
    assert thing(program, "Dame Ragnell").abilities == []
    assert thing(program, "Sir Kay").abilities[0].rules == ("Vow",)
    program = accepted(f'{rule}each knight:\n  remove "Vow"')
    assert not any(ability.rules for ability in thing(program, "Sir Kay").abilities)


def test_game_rules_verbs_and_values_are_replaced_and_removed():
    program = accepted("""
remove "No burning relics"
replace verb burn (card: card): shuffle pile
replace value others: list of player = []
""")
    assert program.rules == []
    assert [step.verb.name for step in program.verbs.first("burn").body] == ["shuffle"]
    assert isinstance(program.game.formula(program.fields.first("others")).expr, ir.Empty)


def test_a_removed_thing_has_no_copies_and_can_still_be_named():
    program = accepted('remove "Iron Shield"\nforbid play "Iron Shield"')
    assert thing(program, "Iron Shield").copies == 0


def test_like_copies_the_model_as_packs_have_changed_it():
    program = accepted("""
spell "Ember" like "Fireball":
  element: ice
change "Fireball":
  cost: 7
""")
    ember, fireball = thing(program, "Ember", "Extra"), thing(program, "Fireball")
    assert (ember.copies, setting(program, ember, "cost")) == (1, 7)
    assert ember.abilities == fireball.abilities
    assert setting(program, fireball, "element") == "fire"


def test_defaults_below_reach_only_later_things_of_that_kind():
    program = accepted('spell "A"\neach spell below:\n  cost: 4\nspell "B"\nrelic "C"')
    assert [setting(program, thing(program, name, "Extra"), "cost") for name in "ABC"] == [0, 4, 0]


def test_more_copies_do_not_break_the_rules_that_name_a_thing():
    accepted("""pack "One" for duel
spell "Rust":
  on play: burn "Iron Shield"
pack "Two" for duel
change "Iron Shield" x2
""")


def test_a_required_field_is_not_asked_of_things_that_came_before_it():
    field = "each card:\n  weight: number, required\n"
    accepted(field)
    assert codes(f'{field}spell "Feather"') == ["missing-field"]


CHANGES = """pack "Dear" for duel{}
change "Fireball":
  cost: 5
pack "Cheap" for duel
change "Fireball":
  cost: 1
"""


def test_of_two_independent_packs_the_later_wins_with_a_warning():
    program, (conflict,) = check(CHANGES.format(""))
    assert setting(program, thing(program, "Fireball"), "cost") == 1
    assert (conflict.span.place, conflict.related[0][0].place) == ("cheap.rules:3", "dear.rules:3")


def test_a_pack_wins_quietly_over_one_that_it_needs():
    program = accepted(CHANGES.format(' needs "Cheap"'))
    assert setting(program, thing(program, "Fireball"), "cost") == 5


INDEPENDENT = """pack "{}" for duel
enum suit: red, black
kind trap is card:
  suit: suit = red
each player:
  gold: number
verb spring (trap: trap): you.gold += 1
rule "Caution": forbid spring
trap "Snare":
  ignore "Caution"
  on play: spring "Snare"
change "Sir Kay":
  may use "Dodge" after spring: pass
"""
INDEPENDENTS = INDEPENDENT.format("One") + INDEPENDENT.format("Two")


def test_independent_packs_with_the_same_names_each_get_their_own():
    program = accepted(INDEPENDENTS)
    keys = []
    for pack in ("One", "Two"):
        snare = thing(program, "Snare", pack)
        ignore, part = snare.abilities
        (call,) = part.body
        assert call.arguments[0].definition is snare
        assert {one.author.pack.name for one in (snare.kind, call.verb)} == {pack}
        assert call.verb.body[0].field.author.pack.name == pack
        (rule,) = (rule for rule in program.rules if rule.pattern.verb is call.verb)
        assert isinstance(ignore, Ignore)
        assert rule.rules == (ignore.rule,)
        keys.append(ignore.rule)
    assert keys == ["Caution", "Two/Caution"]


def test_a_pack_alters_only_the_pack_that_it_needs():
    program = accepted(f"""{INDEPENDENTS}pack "Three" for duel needs "Two"
remove "Snare"
remove "Caution"
change "Sir Kay":
  remove "Dodge"
""")
    assert [thing(program, "Snare", pack).copies for pack in ("One", "Two")] == [1, 0]
    assert [rule.author.pack.name for rule in program.rules] == ["duel", "One"]
    assert [one.author.pack.name for one in thing(program, "Sir Kay").abilities[2:]] == ["One"]


def test_a_qualified_name_picks_between_two_needed_packs():
    program = accepted(
        f'{INDEPENDENTS}pack "Three" for duel needs "One", "Two"\nremove "One/Snare"'
    )
    assert [thing(program, "Snare", pack).copies for pack in ("One", "Two")] == [0, 1]


def test_loading_for_play_skips_the_lints():
    assert codes("verb rest") == ["unused"]
    accepted("verb rest")


def test_a_games_test_helpers_are_out_of_reach_of_cards():
    helper = RuleFile("testing/help.rules", "verb cheat: pass\n")
    packed = bundle('spell "Trick":\n  on play: cheat\ntest "Cheating":\n  cheat')
    game = evolve(packed.game, files=(*packed.game.files, helper))
    (mistake,) = check_bundle(evolve(packed, game=game), tests=True)[1]
    assert mistake.span.line == 3
    assert mistake.hint == f"It is declared for tests only, in {Path('testing/help.rules')}:1"
