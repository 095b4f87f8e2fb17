"""Small rules that pass `check` and then try to take all the time or memory there is."""

from tests.limits.shapes import IDLE, Shape, numbered

CROWD = 'card "Coin" x19000\n'
DEALT = CROWD + "verb deal: put all(card) into pile\n"
RANGE = "value many: list of number = all(card).worth\n"
LONG = "x" * 19_000
ALWAYS = "verb run:\n  repeat while turn_number >= 0:\n"
BOARD = IDLE + "verb show_board:\n"


def forever(*statements, before="", first="pass"):
    body = "".join(f"    {line}\n" for line in statements)
    return Shape(
        "endless-rule", f"{before}verb run:\n  {first}\n  repeat while turn_number >= 0:\n{body}"
    )


def doubling(first, step, before=""):
    text = f'{before}verb run:\n  let x = {first}\n  repeat 200 times: x = {step}\n  say "{{x}}"\n'
    return Shape("too-large", text)


def fanned(line, last, use, depth=40):
    """Each of a chain of declarations uses the next twice."""
    return Shape("endless-rule", numbered(line, depth) + last.replace("<n>", str(depth)) + use)


LOOPS = {
    "empty loop": forever("pass"),
    "loop of logs": forever('say "Again {you}"')._replace(code="too-large"),
    "loop of long logs": forever(f'say "{LONG}"'),
    "loop of dice": forever("you.coins = d6"),
    "loop of turns": forever("give_turn to active.left"),
    "loop of shuffles": forever("shuffle pile", before=DEALT, first="deal"),
    "loop of puts": forever("put first(pile) into pile", before=DEALT, first="deal"),
    "loop of batches": forever("put pile into pile at top", before=DEALT, first="deal"),
    "loop of shows": forever("show pile", before=DEALT, first="deal"),
    "loop of resets": forever("reset first(pile)", "pile.worth = 2", before=DEALT, first="deal"),
    "loop of recasts": forever(
        "recast first(all(card)) as thing", "reset last(all(card))", before=CROWD
    ),
    "loop of goals": forever("check_goals", before='card "Coin" x19000:\n  win when worth > 1\n'),
    "loop of searches": forever(
        "you.coins = position(last(pile), pile)", before=DEALT, first="deal"
    ),
    "loop of ins": forever("if last(pile) in pile: pass", before=DEALT, first="deal"),
    "loop of sums": forever("you.coins = sum(pile.worth)", before=DEALT, first="deal"),
    "loop of sames": forever("if same(pile, all(card)): pass", before=DEALT, first="deal"),
    "loop of text searches": forever(f'if "{LONG[:9000]}y" in "{LONG}": pass'),
    "loop of text comparisons": forever(
        'if "{first(pile, 5000)}" == "": pass', before=DEALT, first="deal"
    ),
    "loop of sights": forever("if pile where not sees(you, it): pass", before=DEALT, first="deal"),
    "loop of nearness": forever(
        "you.coins = nearness(you)",
        before=DEALT + "each player:\n  win when count(pile where it.worth > coins) > 9\n",
    ),
    "loop of history": forever(
        "ping 1",
        "if happened (ping any n if n > you.coins + 1): pass",
        before="verb ping (n: number)\n",
    ),
    "loop of look-ahead": forever(
        "if can (ping after put first(pile) into you.hand): pass",
        before=DEALT + "verb ping: require you.coins == 0\n",
        first="deal",
    ),
    "loop of durings": forever("during shuffle pile: modify you.coins by 1"),
    "loop of one-time hooks": forever("after next shuffle: pass", "shuffle pile"),
    "loop of arrivals": forever(
        "put first(you.table) into pile",
        "put pile into you.table",
        before='card "Coin" x19000:\n  modify you.coins by 1\n',
        first="put all(card) into you.table",
    ),
    "loop past others' hooks": forever(
        "knock for you.left",
        before='card "Coin" x9000:\n  after knock for you: pass\n'
        "verb knock for (who: player): pass\n",
        first="put all(card) into you.table",
    ),
    "loop of whole piles": forever(
        "put pile into heap",
        "put heap into pile",
        before=f"{DEALT}heap: zone of card\n",
        first="deal",
    ),
    "loop of holders": forever(
        'put "Bag" into you.hand',
        'put "Bag" into you.left.hand',
        before=CROWD + 'kind bag is card:\n  inside: zone of card\nbag "Bag"\n',
        first='put all(card) - "Bag" into "Bag".inside',
    ),
    "loop of empty choices": forever("may choose _x from pile where it.worth > 1"),
    "loop of created things": Shape(
        "too-many",
        'card "Coin"\nverb run:\n  repeat while turn_number >= 0: create "Coin" into pile\n',
    ),
    "loop of effects": Shape(
        "endless-rule",
        "verb run:\n  repeat while turn_number >= 0:\n    until win: modify you.coins by 1\n",
    ),
    "effects and resets": forever(
        'reset "Coin"',
        before='card "Coin"\n',
        first="repeat 19000 times:\n    until win: modify you.coins by 1",
    ),
    "effects that end at once": forever(
        "repeat 19000 times:", "  until shuffle: modify you.coins by 1", "shuffle pile"
    ),
    "chain of holders": forever(
        "put first(all(card)) into (if you.coins == 0 then you else you.left).hand",
        "you.coins = 1 - you.coins",
        before=CROWD + "each card:\n  inside: zone of card\n",
        first="let above = first(all(card))\n  for each one in all(card) - above:\n"
        "    put one into above.inside\n    above = one",
    ),
    "filters in filters": Shape(
        "endless-rule",
        CROWD + "verb run:\n  if each a in all(card) where (each b in all(card) where "
        "(all(card) where it.worth > a.worth + b.worth)): wait\n",
    ),
    "searches that succeed late": Shape(
        "endless-rule",
        CROWD + "verb run:\n  let z = last(all(card))\n"
        "  if each a in all(card) where not (all(card) where it == z and a.worth > 0): wait\n",
    ),
    "ins in a filter": Shape(
        "endless-rule",
        CROWD + "verb run:\n  let z = last(all(card))\n  let xs = all(card)\n"
        "  if xs where not (" + " and ".join(["z in xs"] * 20) + "): wait\n",
    ),
    "batch into a deep chain": Shape(
        "endless-rule",
        CROWD + "each card:\n  inside: zone of card\nverb run:\n  let above = first(all(card))\n"
        "  for each one in first(all(card), 1000) - above:\n"
        "    put one into above.inside\n    above = one\n"
        "  let rest = all(card) - first(all(card), 1000)\n  let outer = first(rest)\n"
        "  for each one in rest - outer:\n"
        "    if outer.inside: outer = one\n    else: put one into outer.inside\n"
        "  put (rest where it.inside) into above.inside at top\n",
    ),
    "loop in set-up": Shape(
        "endless-rule", IDLE + "after set_up:\n  repeat while turn_number >= 0: pass\n"
    ),
    "loop in a warning": Shape(
        "endless-rule",
        CROWD + IDLE + 'warn "Odd" if each a in all(card) where (all(card) where it == a.holder)\n',
    ),
}

TRIGGERS = {
    "hook on itself": Shape("endless-rule", "verb run: pass\nafter run if you.coins == 0: run\n"),
    "verb on itself": Shape("endless-rule", "verb run:\n  if you.coins == 0: run\n"),
    "verbs that fan out": fanned("verb v<n>:\n  v<m>\n  v<m>", "verb v<n>: pass\n", "verb run: v0"),
    "hooks of a crowd": Shape(
        "endless-rule",
        'card "Coin" x19000:\n  after put any card if you.coins == 0: worth += 1\n'
        "verb run: put all(card) into you.table\n",
        bot="random",
    ),
    "insteads of a crowd": Shape(
        "endless-rule",
        'card "Coin" x19000:\n  instead of shuffle: shuffle pile\n'
        "verb run:\n  put all(card) into you.table\n  shuffle pile\n",
        bot="random",
    ),
    "ordering a crowd": Shape(
        "endless-rule",
        'card "Coin" x19000:\n  after ping: worth += 1\nverb ping:\n  ordered by you\n'
        "verb run:\n  put all(card) into you.table\n  ping\n",
        bot="random",
    ),
    "look-ahead that fans out": Shape(
        "endless-rule",
        "verb run:\n" + numbered("  choose n<n> from 1 to 100", 8) + "  require n7 > 100\n",
    ),
    "look-ahead through subsets": Shape(
        None,
        'card "Coin" x40\nverb run:\n  choose any xs from all(card)\n  require count(xs) > 50\n',
    ),
    "look-ahead through a crowd's subsets": Shape(
        "endless-rule",
        CROWD + "verb run:\n  choose 9000 some from all(card)\n  require count(some) > 9000\n",
    ),
    "look-ahead on itself": Shape(
        "endless-rule",
        "verb ping (n: number): require can (ping n + 1)\nverb run: ping 1\n",
    ),
    "forbids on each other": Shape(
        None, "verb ping\nforbid ping if can (run)\nforbid run if can (ping)\n" + IDLE
    ),
    "circular values": Shape(
        "circular-value",
        'each player:\n  value a: number = left.a\nverb run: say "{you.a}"\n',
    ),
    "modifiers on each other": Shape(
        None,
        "each player:\n  value a: number = 1\nmodify players.a by it.left.a\n"
        'verb run: say "{you.a}"\n',
    ),
    "silence on each other": Shape(
        None,
        'card "Coin" x2:\n  modify (all(card) - this).silenced to yes\n'
        'verb run:\n  put all(card) into you.table\n  say "{all(card).silenced}"\n',
    ),
    "circular sight": Shape(
        "endless-rule",
        'card "Coin"\nvault: zone of card, seen by (players where sees(it, "Coin"))\n'
        'verb run:\n  put "Coin" into vault\n  say "{"Coin"}"\n',
    ),
    "values without end": Shape(
        "circular-value",
        'value deep of (n: number): number = (deep of n + 1)\nverb run: say "{(deep of 1)}"\n',
    ),
    "values that fan out": Shape(
        "endless-rule",
        "value big of (n: number): number = "
        "if n > 100000000 then 0 else (big of n * 2) + (big of n * 2 + 1)\n"
        'verb run: say "{(big of 1)}"\n',
    ),
    "defaults that fan out": fanned(
        "value w<n> of (n: number = w<m> + w<m>): number = if can (wait) then n else 0",
        "value w<n>: number = 0\n",
        'verb run: say "{w0}"',
    ),
}

GROWTH = {
    "squared number": doubling("2", "x * x"),
    "doubled number": doubling("2", "x + x"),
    "doubled list": doubling("[1]", "x + x"),
    "doubled text": doubling('"ab"', '"{x}{x}"'),
    "doubled empty text": doubling('""', '"{x}{x}"'),
    "wrapped text": doubling('""', '"{x}"'),
    "squared list": doubling(
        "players",
        "x.crowd",
        "each player:\n  value crowd: list of player = players + players + players + players\n",
    ),
    "text of long names": Shape(
        None, f'card "{LONG}" x9000\nverb run:\n  if "{{all(card)}}" == "": pass\n'
    ),
    "log of long names": Shape(
        None, f'card "{LONG}"\nverb run:\n  repeat 20000 times:\n' + '    say "{all(card)}"\n' * 2
    ),
    "long log": Shape(
        "too-large", 'verb run:\n  repeat 15 times:\n    repeat 20000 times: say "Again, {you}."\n'
    ),
    "log of crowds": Shape(None, CROWD + 'verb run:\n  repeat 90 times: say "{all(card)}"\n'),
    "history that grows every turn": Shape(
        "too-large",
        CROWD
        + "verb ping (_cards: list of card)\nforbid win if happened (ping)\n"
        + ALWAYS
        + "    repeat 60 times: ping all(card) + you.hand + first(all(card))\n    wait\n",
        bot="random",
    ),
    "fields full of lists": Shape(
        "too-large",
        CROWD + "each card:\n  seen: list of card\nverb run:\n  for each one in all(card):\n"
        "    one.seen = all(card) + one\n    if d20 == 1: wait\n",
        bot="random",
    ),
    "one list in every field": Shape(
        "endless-rule",
        CROWD
        + "each card:\n  seen: list of card\nverb run:\n"
        + "  let xs = all(card)\n  xs.seen = xs\n",
    ),
    "a billion repeats": Shape("too-large", "verb run:\n  repeat 1000000000 times: wait\n"),
    "huge range": Shape("too-large", "verb run:\n  choose _n from 0 to 1000000000\n"),
    "largest choice": Shape(None, "verb run:\n  choose _n from 1 to 20000\n"),
    "largest choice of things": Shape(None, DEALT + "verb run:\n  deal\n  choose _x from pile\n"),
    "long options": Shape(None, f'verb run:\n  choose n from 1 to 20000, showing "{{n}}{LONG}"\n'),
    "options of crowds": Shape(
        "endless-rule", CROWD + 'verb run:\n  choose n from 1 to 20000, showing "{n} {all(card)}"\n'
    ),
    "huge offer": Shape(
        "too-large",
        CROWD
        + "verb run:\n  offer:\n"
        + numbered('    "<n> {c}" for each c in all(card): pass', 4),
    ),
    "endless questions": Shape(None, ALWAYS + "    wait\n", bot="random"),
    "endless slow questions": Shape(
        None,
        ALWAYS + "    repeat 20000 times: you.coins += 1\n    wait\n",
        bot="random",
        slow=("simulate",),
    ),
    "endless turns": Shape(None, ALWAYS + "    give_turn to active.left\n    wait\n", bot="random"),
    "endless board": Shape(
        "too-large", BOARD + '  repeat while turn_number >= 0: board_row ["a"]\n'
    ),
    "tall board": Shape(
        "too-large", BOARD + '  repeat 5 times:\n    repeat 20000 times: board_row ["a", "b"]\n'
    ),
    "wide board": Shape(
        "too-large",
        BOARD
        + '  board_row\n  repeat 20000 times: board_cell ["a"]\n  repeat 20000 times: board_row\n',
    ),
    "board of long cells": Shape(None, BOARD + f'  repeat 2400 times: board_row ["{LONG}"]\n'),
    "board of crowds": Shape(
        "too-large",
        CROWD + BOARD + "  let names = all(card).name\n  repeat 20000 times: board_row names\n",
    ),
    "largest board": Shape(
        None,
        BOARD
        + f'  board_row\n  repeat 99 times: board_cell ["{"a " * 9_000}"]\n'
        + "  repeat 4000 times: board_row\n",
    ),
    "log of empty texts": Shape(
        None,
        'verb run:\n  let x = ""\n  repeat 11 times: x = "{x}{x}"\n  repeat 100 times: say "{x}"\n',
    ),
    "board with no rules": Shape(None, DEALT + "verb run: deal\n"),
    "slow faces": Shape(
        None,
        numbered('card "C<n>" x20', 900)
        + 'each card:\n  face_left = "{count(all(card) where it.worth + 1 > worth)}"\n'
        + IDLE,
    ),
    "slow score": Shape(
        None,
        'card "Coin" x500\n' + "each player:\n  score = count(each a in all(card) where "
        "count(all(card) where it.worth + coins == a.worth) > 0)\n"
        "verb run:\n  choose n from 1 to 10\n  you.coins = n\n",
    ),
}

RUNAWAYS = GROWTH | TRIGGERS | LOOPS
