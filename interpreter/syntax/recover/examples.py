"""Correct lines to show in messages, and headings to put in place of bad ones."""

from interpreter.syntax.keyword_docs import KEYWORD_DOCS

EXAMPLES = {word: "\n".join(doc.examples) for word, doc in KEYWORD_DOCS.items() if doc.examples}
THING = 'card "Lucky Coin" x2:'
SETTING = 'cost: 2\ntext: "Take a coin."'
FIELD = "coins: number = 0"
ACTION = "pay 2 to target"
ASSIGNMENT = "you.coins += 1"
BRANCH = '"Rest" if you.tired: pass'
TRANSLATED = '"Lucky Coin": "Pièce porte-bonheur"'

# When a heading cannot be fixed, the first of these that fits lets its block be read anyway.
SUBSTITUTE_HEADINGS = {
    **dict.fromkeys(("on", "before", "after", "instead", "early", "late", "use"), "on x:|given:"),
    **dict.fromkeys(("for", "repeat", "given"), "given:"),
    **dict.fromkeys(("if", "may"), "if x:|on x:"),
    **dict.fromkeys(("rule", "while"), 'rule "":'),
    **dict.fromkeys(("choose", "offer"), "offer:"),
    "kind": "kind x:",
    "verb": "verb x:",
    "test": 'test "":',
    "change": 'change "":',
    "translation": 'translation "":',
    "until": "until x:",
    "STRING": '"":',
}

# Hints that the checker rewords for the game at hand.
STEP = f"A step is a verb and then its details, like this: {ACTION}"
TEST = "A test reads a field, like this: you.coins > 2"
