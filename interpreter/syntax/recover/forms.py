"""For each word that opens a line: a correct example to show, and a heading to read on with."""

EXAMPLES = {
    "pack": 'pack "House rules" for my-game',
    "enum": "enum colour: red, green, blue",
    "add": "add to colour: purple",
    "kind": "kind treasure is card:",
    "each": "each player:",
    "value": "value heavy: truth = weight > 2",
    "verb": "verb pay (amount: number) to (payee: player):",
    "note": "note earlier = payee.coins",
    "reads": 'reads "pay {amount} to {payee}"',
    "ordered": "ordered by active",
    "change": 'change "Lucky Coin":',
    "remove": 'remove "Lucky Coin"',
    "replace": 'replace rule "Tax": forbid pay',
    "test": 'test "Paying moves the coins":',
    "translation": 'translation "fr":',
    "on": "on play:",
    "before": "before pay any amount to you:",
    "after": "after pay any amount to you if amount > 1:",
    "instead": "instead of pay any amount to you:",
    "forbid": "forbid pay to you if you.coins > 5",
    "must": "must pay by you",
    "modify": "modify you.coins by +1 if you.lucky",
    "win": "win when you.coins >= 10",
    "also": "also win when you.coins >= 10",
    "ignore": 'ignore "Tax"',
    "warn": 'warn "The deck is short" if count(deck) < 20',
    "rule": 'rule "Tax":',
    "while": "while this in you.hand:",
    "let": "let total = you.coins + 1",
    "require": 'require you.coins > 0 else "You have no coins"',
    "stop": "stop",
    "give": "give you.coins",
    "say": 'say "{you} finds a coin" to players',
    "resolve": "resolve card",
    "pass": "pass",
    "if": "if you.coins > 2:",
    "else": "else:",
    "for": "for each card in you.hand:",
    "repeat": "repeat 3 times:\nrepeat while count(deck) > 0:",
    "until": "until give_turn to you:",
    "during": "during pay 1 to you:",
    "choose": "choose target from players\nchoose up to 2 cards from you.hand\nchoose one:",
    "may": 'may "Pay 1":\nmay choose card from you.hand\nmay use "Windfall" after pay to you:',
    "offer": 'offer by target, asking "Your move":',
    "given": "given:",
    "expect": "expect p1.coins == 3",
    "rolls": "rolls 2, 1, then 4, 1",
}
THING = 'card "Lucky Coin" x2:'
SETTING = 'cost: 2\ntext: "Take a coin."'
FIELD = "coins: number = 0"
ACTION = "pay 2 to target"
ASSIGNMENT = "you.coins += 1"
BRANCH = '"Rest" if you.tired: pass'
TRANSLATED = '"Lucky Coin": "Pièce porte-bonheur"'

# When a heading cannot be mended, the first of these that fits lets its block be read anyway.
STAND_INS = {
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
