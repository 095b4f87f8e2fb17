"""What generated cards are made of, for each game: its own words, and the cookbook's idioms.

In a template, `<key>` is an entry of that table or, for a type, a name in scope. `$` is the subject
of a test. A verb's phrase and patterns come from its declaration, so only its name is listed.
"""

from typing import NamedTuple


class Words(NamedTuple):
    tables: dict[str, list[str]]
    lists: dict[str, list[str]]  # to choose from, by the type of their items
    tests: dict[str, list[str]]  # by the type of their subject
    secret_tests: dict[str, list[str]]
    secret_facts: dict[str, list[str]]  # numbers and words
    actions: list[str]
    events: list[str]


SHADOW_HUNTERS = Words(
    tables={
        "player": ["you", "you", "active", "you.left", "first(others)", "last(living)"],
        "number": ["1", "2", "3", "5", "count(you.gear)", "count(fallen)", "(you.damage / 2)"],
        "equipment": ["first(you.gear)", "first(others.gear)", "first(discarded_equipment)"],
        "area": ["first(ring)", "last(ring)", "you.area", "you.area.partner"],
        "deck": ['"White deck"', '"Black deck"', '"Hermit deck"'],
        "card": ["first(<deck>.cards)", "last(<deck>.cards)"],
        "faction": ["hunter", "shadow", "neutral"],
        "die": ["d6", "d4"],
        "idiom": [
            "deal 9 to <player>",
            "deal <die> to others",
            "deal 2 to living where it.gear",
            "heal <die> from living",
            "set_damage of <player> to 14",
            "set_damage of <player> to 7",
            "grant_turns 1 to <player>",
            "show <player>.character to you",
            "show <card> to you",
            'put last("White deck".cards) into "White deck".cards at top',
            "shuffle <deck>.cards",
            "discard <player>.gear",
            "create <equipment> into you.gear",
            "draw from <deck>",
            "attack <player> as counter",
            "you.character.faction = <faction>",
        ],
        "procedure": [
            "let mask = you.character\nput first(undealt) into you.role\nput mask into undealt"
            "\nif you.revealed: show you.character",
            'let three = first("Black deck".cards, 3)\nshow three to you\nchoose best from three'
            '\nput best into "Black deck".cards at top',
            "after next give_turn to <player>:\n  stop take_turn",
            "during attack you.in_range as extra:\n  modify you.attack_bonus by +2",
        ],
        "cost": ["discard first(you.gear)", "deal 1 to you", "reveal you"],
        "moment": [
            "start_turn of you",
            "start_turn of <player>",
            "end_turn of <player>",
            "end_turn",
        ],
        "trigger": [
            "after start_turn of you",
            "after end_turn of you",
            "after attack by you",
            "after kill you",
            "after move you",
        ],
        "window": ["after start_turn of you", "after end_turn of you", "during free_actions"],
        "passive": [
            "modify <player>.armour by +1",
            "modify others.attack_bonus by -1",
            "modify you.attack_bonus by +<number>",
            "modify you.attack_bonus to min(it.attack_bonus, 1)",
            "modify you.attack_bonus by +you.armour",
            "modify you.armour by +you.attack_bonus",
            "modify you.hp to you.left.hp",
            "modify <player>.safe_from_attacks to yes",
            "modify you.range by you.area.neighbours",
            "modify you.hp by +2",
            "modify others.hp by -1",
            "forbid attack <player>",
            "forbid heal from <player>",
            "forbid take you.gear by others",
            "forbid reveal <player> as willing",
            "before deal any amount to <player> if amount > 2: amount = 2",
            "instead of heal any amount from <player>: deal amount to you",
        ],
    },
    lists={
        "player": ["others", "others", "living", "hidden", "you.in_range", "fallen"],
        "equipment": ["you.gear", "others.gear", "<player>.gear", "discarded_equipment"],
        "area": ["ring", "you.area.neighbours"],
        "number": ["[1, 2, 4]"],
    },
    tests={
        "player": ["$.damage > 2", "$.gear", "not $.revealed", "$.area == you.area", "$ != you"],
        "equipment": ['$.deck == "Black deck"', "$.owner != you"],
        "area": ["$.occupants", "$ != you.area"],
        "number": ["$ > 1"],
    },
    secret_tests={
        "player": ["$.faction == <faction>", "$.hp >= 12", "$.initial in [A, B, C, D, E]"],
        "card": ["$ is equipment"],
    },
    secret_facts={
        "player": ["$.hp", "$.hp - $.damage", "$.faction", "$.character", "$.character.name"],
        "card": ["$", "$.name", "$.text"],
    },
    actions=["deal", "deal", "heal", "kill", "reveal", "seal", "move", "take", "hand", "discard"],
    events=["deal", "heal", "kill", "reveal", "move", "take", "discard", "attack", "draw"],
)

VILLAINOUS = Words(
    tables={
        "player": ["you", "villain", "active", "first(opponents)"],
        "number": ["1", "2", "3", "count(allies)", "count(heroes)", "(villain.power / 3)"],
        "card": ["first(allies)", "first(heroes)", "last(items)", "first(villain.realm)"],
        "hero": ["first(heroes)", "last(heroes)"],
        "ally": ["first(allies)", "last(allies)"],
        "location": ["villain.mover", "first(locations)", "last(locations)"],
        "pile": ["villain.deck", "villain.fate_deck", "<player>.deck"],
        "die": ["(roll 3)"],
        "idiom": [
            "discard first(<player>.hand)",
            "take first(villain.discards)",
            "discard (reveal 2 from villain.deck)",
            "put_back (look at 2 from <pile>)",
            "play_one of (reveal 2 from villain.fate_deck)",
            "put first(villain.deck.cards) into villain.hand",
            "put last(villain.hand) into villain.deck.cards at top",
            "show <player>.hand to you",
            "shuffle <pile>.cards",
            "unlock locations where it.locked",
            "lose 1 by opponents",
            "recast <hero> as ally",
            "create <ally> into villain.deck.discards",
            "defeat heroes where it.strength <= 2",
            "play first(villain.discards where it is ally) for free",
        ],
        "procedure": [
            "let seen = (look at 3 from villain.deck)\nchoose kept from seen\ntake kept"
            "\ndiscard seen - kept",
            "choose spare from villain.hand by villain\nput spare into villain.deck.cards",
            "during vanquish by villain:\n  modify allies.strength by +1",
            "choose shut from locations where it != villain.mover and not it.locked"
            "\nif not (locations where it.locked): lock shut",
        ],
        "cost": [
            "let purse = you.power\npay 2\nhas_paid 2 from purse",
            "let purse = you.power\npay 5\nhas_paid 5 from purse",
            "discard_from_hand 1",
        ],
        "moment": [
            "start_turn of you",
            "start_turn of <player>",
            "end_turn of <player>",
            "end_turn",
        ],
        "trigger": [
            "after start_turn of villain",
            "after end_turn of villain",
            "after discard this",
            "after move this",
            "after move_mover to location",
        ],
        "window": ["after start_turn of villain", "during pause for villain at acting"],
        "passive": [
            "modify allies.strength by +1",
            "modify <hero>.strength by -1",
            "modify heroes.strength by +<number>",
            "modify allies.strength to min(it.strength, 2)",
            "modify <ally>.strength to 2 * it.strength",
            "modify <ally>.strength by +<hero>.strength",
            "modify <hero>.strength by +<ally>.strength",
            "modify heroes.silenced to yes",
            "modify (price of any ally for villain) by -1",
            "modify (price of any effect for villain) by +1",
            "modify villain.hand_size by +1",
            "modify villain.hand_seen_by to players",
            "modify villain.may_stay to yes",
            "forbid play any ally at <location>",
            "forbid defeat <hero>",
            "forbid move <card>",
            "before gain any amount by villain if amount > 1: amount -= 1",
        ],
    },
    lists={
        "player": ["opponents", "players"],
        "card": ["villain.realm", "villain.discards", "items"],
        "hero": ["heroes"],
        "ally": ["allies"],
        "location": ["locations", "villain.mover.neighbours"],
        "number": ["[1, 2, 4]"],
    },
    tests={
        "player": ["$.power >= 3", "$.heroes", "count($.hand) > 2"],
        "card": ["$.cost <= 2", "$ is ally"],
        "hero": ["$.strength <= 3", "$.attachments"],
        "ally": ["$.strength >= 2", "$.location.heroes"],
        "location": ["$.heroes", "not $.allies"],
        "number": ["$ > 1"],
    },
    secret_tests={
        "player": ["($.hand where it is ally)", "sum($.hand.cost) > 4"],
        "pile": ["first($.cards).stays", "first($.cards).cost > 1"],
    },
    secret_facts={
        "player": ["sum($.hand.cost)", "$.hand", "first($.hand).name", "$.hand.type_name"],
        "pile": ["first($.cards)", "first($.cards).name", "first($.cards).cost"],
    },
    actions=[
        *("gain", "gain", "lose", "draw", "discard", "discard_from_hand", "defeat", "move"),
        *("move_nearby", "move_anywhere", "shuffle_back", "store", "reshuffle"),
    ],
    events=["gain", "draw", "discard", "defeat", "move", "play", "activate", "aim_fate"],
)
