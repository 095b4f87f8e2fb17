"""A text becomes rules only where they are certain. None stands for unwritten."""

import csv
import io

import pytest

from tests.importing.support import card, files

VILLAINOUS = [
    ("Effect", "Gain 2 Power.", "on play: gain 2"),
    ("Effect", "Draw two cards.", "on play: draw 2"),
    ("Effect", "gain two power and draw a card", "on play: | gain 2 | draw 1"),
    ("Effect", "Gain 2 Power for each Ally in your Realm.", "on play: gain 2 * count(allies)"),
    ("Effect", "Each opponent loses 1 Power.", "on play: lose 1 by opponents"),
    ("Effect", "Pay 1 Power. You may draw 2 cards.", 'on play: | pay 1 | may "Use {this}": draw 2'),
    (
        "Effect",
        "Choose a Hero. Defeat that Hero.",
        "on play: | choose hero from heroes | defeat hero",
    ),
    (
        "Effect",
        "Defeat a Hero with Strength 2 or less at your location.",
        "on play: | choose hero from you.mover.heroes where it.strength <= 2 | defeat hero",
    ),
    (
        "Effect",
        "Take an Item from your discard pile into your hand.",
        "on play: | choose item from you.discards where it is item | take item",
    ),
    *(
        ("Effect", text, None)
        for text in (
            *("You may pay 1 Power. Draw 2 cards.", "You may pay 1 Power and draw 2 cards."),
            *("Gain 2 Power or draw a card.", "Gain 2 Power if you have no Allies."),
            *("Don't gain 2 Power.", "Gain 1.5 Power.", "Gain -2 Power.", "Gain 2 Power twice."),
            *("Gain up to 2 Power.", "Gain 99999999999 Power.", "Gain 2 Power. Then dance."),
            *("Draw two cards from your Fate deck.", "Play a Hero at your location."),
            *("Discard a card.", "Discard an Ally at this location.", "Each Hero has -1 Strength."),
            *("When you discard this card, gain 2 Power.", "Choose a Hero. Gain 2 Power."),
            "Move a Hero to The Jail from anywhere else.",
            "Move the lock from The Palace to Ursula's Lair, or back.",
        )
    ),
    ("Ally", "When NAME is played, gain 2 Power.", "on play: gain 2"),
    ("Ally", "Gain 2 Power.", None),
    ("Ally", "When NAME is played, draw a card. Gain 1 Power.", None),
    ("Ally", "When a Hero with a Strength of 4 or more is played here, discard an Ally.", None),
    (
        "Ally",
        "All other Allies at NAME's location get +2 Strength.",
        "modify (location.allies - this).strength by +2",
    ),
    (
        "Ally",
        "Allies cost 2 less to play to his location.",
        "modify (price of any ally at location) by -2",
    ),
    ("Ally", "Activate: Pay 2 Power. Draw a card.", "activation: 2 | on activate: draw 1"),
    ("Item", "At the start of your turn, gain 1 Power.", "after start_turn of you: gain 1"),
    (
        "Item",
        "Each time a Hero is played to this location, gain 3 Power.",
        "after enter any hero at location: gain 3",
    ),
    (
        "Item",
        "When NAME is played, attach it to an Ally. That Ally gets +2 Strength.",
        "attaches: ally | modify host.strength by +2",
    ),
    ("Item", "Its location has an extra Gain 7 Power action.", None),
    (
        "Condition",
        "During their turn, if another player has five or more Power, you may play NAME. "
        "Draw a card.",
        "requirement: active.power >= 5 | on play: draw 1",
    ),
    ("Condition", "Gain 2 Power.", None),
    ("Hero", "When NAME is played, Morwen loses 2 Power.", "on play: lose 2 by villain"),
    ("Hero", "When NAME is played, lose 2 Power.", None),
    ("Hero", "It takes at least three Allies to Vanquish them.", "allies_needed: 3"),
    ("Fate Effect", "Take 0, 1 or 5 Power away from Morwen.", None),
    ("Gadget", "Gain 2 Power.", None),
]
SHADOW_HUNTERS = [
    ("White", "You heal 3 damage.", "on play: heal 3 from you"),
    ("Black", "Every other player takes 1 damage.", "on play: deal 1 to others"),
    ("Equipment", "Your hits deal 2 more damage.", "modify you.attack_bonus by +2"),
    ("Equipment", "At the start of your turn, heal 1.", "after start_turn of you: heal 1 from you"),
    ("Equipment", "Heal 1.", None),
    ("Hermit", "Take 2 damage.", None),
    (
        "Hermit",
        "A Hunter takes 3 damage.",
        "fits: recipient.faction == hunter | on match: deal 3 to recipient",
    ),
]
CRAZY_EIGHTS = [("", "Draw two cards.", "on play: | repeat 2 times: draw")]


def rules_of(name):
    lines = card(name).split(" | ")[2:]
    kept = [line for line in lines if not line.startswith(("strength:", "deck:"))]
    return None if "unwritten: yes" in kept else " | ".join(kept)


@pytest.mark.parametrize(
    ("game", "cases"),
    [
        ("villainous", VILLAINOUS),
        ("shadow-hunters", SHADOW_HUNTERS),
        ("crazy-eights", CRAZY_EIGHTS),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_texts(imported, game, cases):
    sheet = io.StringIO()
    rows = [
        (f"Zed{at}", kind, text.replace("NAME", f"Zed{at}"))
        for at, (kind, text, _) in enumerate(cases)
    ]
    csv.writer(sheet).writerows([("Name", "Type", "Text"), *rows])
    imported(sheet.getvalue(), "--for", game, "--title", "Morwen")
    assert [(kind, text, rules_of(f"Zed{at}")) for at, (kind, text, _) in enumerate(cases)] == cases


def test_an_unwritten_card_shows_the_nearest_one(imported):
    text = "Nobody may play a Hero here until the mover arrives."
    imported(f"Name,Type,Text\nMist,Curse,{text}\n", "--for", "villainous")
    assert files()["cards.rules"].endswith(
        "  unwritten: yes\n"
        '  # The nearest card is "Green Fire": No Hero can be played here. When your mover arrives '
        "here, discard this.\n"
        "  # forbid play any hero at location\n"
        "  # after move_mover to location: discard this\n"
    )


def test_rules_whose_derived_text_says_something_else_are_not_kept(imported, write):
    """Copying the lines of Luck would leave out what a `change` adds to it."""
    write("my-game/lucky.rules", 'card "Luck":\n  text: "Earn 2 coins soon."\n  on play: earn 2\n')
    write("my-game/more.rules", 'change "Luck":\n  on play: earn 1\n')
    imported("Name,Text\nFate,Earn 3 coins soon.\nGift,Earn 3 coins.\n", "--for", "my-game")
    assert (rules_of("Fate"), rules_of("Gift")) == (None, "on play: earn 3")
