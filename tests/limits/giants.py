"""Rule files that are too deep, too long or too many, or only just small enough."""

from tests.limits.shapes import GAME, IDLE, Shape, numbered, spread


def value(expression, type_="number"):
    return f'value a: {type_} = {expression}\nverb run: say "{{a}}"\n'


def nested(heading, count):
    lines = (f"{' ' * at}{heading.replace('<n>', str(at))}\n" for at in range(1, count + 1))
    return "verb run:\n" + "".join(lines) + " " * (count + 1) + "pass\n"


def packs(count, needs):
    header = 'pack "P{}" for yard needs {}\n'
    return {"own.rules": IDLE} | {
        f"p{n}/pack.rules": header.format(n, needs(n)) for n in range(count)
    }


def with_seats(count):
    table = f'game "Yard":\n  fewest_players: {count}\n  most_players: {count}'
    return {"game.rules": GAME.replace('game "Yard"', table), "own.rules": IDLE}


DEEP = {
    "deep brackets": Shape("too-deep", lambda: value("(" * 20_000 + "1" + ")" * 20_000)),
    "unclosed brackets": Shape("unclosed-bracket", lambda: value("[\n" * 400_000)),
    "deep blocks": Shape("too-deep", lambda: nested("if yes:", 1_300)),
    "deepest blocks": Shape(None, lambda: nested("for each _x<n> in [1]:", 49)),
    "deepest choices": Shape(None, lambda: nested('may "Go <n>":', 49)),
    "deep texts": Shape(
        "stray-character", lambda: value('"{' * 3_000 + "1" + '}"' * 3_000, "text")
    ),
    "long sum": Shape("too-big", lambda: value("1" + "+1" * 400_000)),
    "long chain": Shape("too-deep", lambda: value("active" + ".left" * 20_000, "player")),
    "deep conditions": Shape(None, lambda: value("(" * 24 + "yes" + " and yes)" * 24, "truth")),
    "deep filters": Shape(
        "endless-rule",
        lambda: value("(players where " * 24 + "it.coins > 0" + ")" * 24, "list of player"),
    ),
    "deep lists of ifs": Shape(
        None, lambda: value("first([if yes then " * 15 + "1" + " else 2, 3])" * 15)
    ),
    "deep kinds": Shape("too-many", lambda: numbered("kind k<n> is k<m>", 1_900) + "kind k1900\n"),
    "chain of values": Shape(
        "circular-value",
        lambda: (
            numbered("value w<n>: number = w<m>", 1_900) + "value w1900: number = 1\n" + value("w0")
        ),
    ),
    "chain of values on a face": Shape(
        "circular-value",
        lambda: (
            numbered("value w<n>: number = w<m>", 1_900)
            + 'value w1900: number = 1\ncard "Coin":\n  face_left: "{w0}"\n'
            + 'each player:\n  status = "{w0}"\n  score = w0\nwarn "Odd" if w0 > 1\n'
            + IDLE
        ),
    ),
    "chain of notes": Shape(
        "endless-rule",
        lambda: (
            numbered("verb v<n>:\n  note _fits = can (v<m>)\n  require _fits", 1_900)
            + "verb v1900\nforbid run if can (v0)\nmodify players.coins by 1 if can (v0)\n"
            + IDLE
        ),
    ),
    "chain of modifiers": Shape(
        "circular-value",
        lambda: (
            numbered("n<n>: number\nmodify n<n> by n<m>", 1_900) + "n1900: number\n" + value("n0")
        ),
    ),
    "chain of verbs": Shape(
        "endless-rule",
        lambda: numbered("verb v<n>: v<m>", 1_900) + 'verb v1900: say "Hi"\nverb run: v0\n',
    ),
    "chain of models": Shape(
        None, lambda: numbered('card "C<n>" like "C<m>"', 19_000) + 'card "C19000"\n' + IDLE
    ),
    "wording that fans out": Shape(
        None,
        lambda: (
            numbered("value w<n>: number = w<m> + w<m>", 60)
            + 'value w60: number = 0\ncard "Coin":\n  modify you.coins by w0\n'
            + IDLE
        ),
    ),
}

LONG = {
    "long number": Shape("too-big", lambda: value("9" * 900_000)),
    "long text": Shape("too-big", lambda: value('"' + "x" * 900_000 + '"', "text")),
    "long list": Shape("too-big", lambda: value("[" + "1," * 20_001 + "]", "list of number")),
    "longest list": Shape(None, lambda: value("count([" + "active," * 20_000 + "])")),
    "long name": Shape(None, lambda: f"{'x' * 400_000}: number\n" + value("x" * 400_000)),
    "long comment": Shape(None, lambda: "#" * 999_000 + "\n" + IDLE),
    "many blank lines": Shape(None, lambda: "\n" * 999_000 + IDLE),
    "many placeholders": Shape(None, lambda: value('"' + "{1}" * 6_000 + '"', "text")),
    "many statements": Shape(None, lambda: "verb run:\n" + "  you.coins += 1\n" * 55_000),
    "many branches": Shape(
        None, lambda: "verb run:\n  offer:\n" + numbered('    "B<n>": pass', 19_000), bot="random"
    ),
    "many parameters": Shape("too-many", lambda: "verb run" + " to (x: number)" * 5_000 + "\n"),
    "many mistakes": Shape("too-many", lambda: "verb run:\n" + numbered("  wiat<n> 1 to", 50_000)),
    "many unknown names": Shape("too-many", lambda: "verb run:\n" + numbered("  wiat<n>", 50_000)),
    "many warnings": Shape(None, lambda: "verb run:\n" + "  if yes:\n    let x = 1\n" * 30_000),
    "large file": Shape("too-big", lambda: "#" * 1_000_001),
    "large pack": Shape("too-big", lambda: spread("#" * 999_000, 21)),
    "a pack of too many words": Shape(
        "too-many",
        lambda: spread("verb v<f>:\n" + "  you.coins += 1\n" * 58_000, 20),
        slow=("fmt",),
    ),
    "largest pack of mistakes": Shape(
        "too-many", lambda: spread("? (\n" * 240_000, 20), slow=("fmt",)
    ),
    "most words": Shape(
        None,
        lambda: spread("verb v<f>:\n" + "  you.coins += 1\n" * 55_000, 3),
        slow=("check", "test", "cards", "fmt", "simulate", "play"),
    ),
    "many files": Shape("too-many", lambda: spread("", 30_000)),
    "many files of mistakes": Shape("too-many", lambda: spread("verb if (\n" * 100, 1_500)),
}

MANY = {
    "a billion copies": Shape("too-many", 'card "Coin" x1000000000\n' + IDLE),
    "too many copies": Shape("too-many", lambda: numbered('card "C<n>" x20000', 9_000) + IDLE),
    "most things": Shape(None, lambda: numbered('card "C<n>":\n  worth: <n>', 19_900) + IDLE),
    "most things with abilities": Shape(
        "endless-rule",
        lambda: (
            numbered('card "C<n>":\n  modify you.coins by <n>', 19_900)
            + "verb run: put all(card) into you.table\n"
        ),
    ),
    "things times fields": Shape(
        "too-many",
        lambda: 'card "Coin" x19000\neach card:\n' + numbered("  f<n>: number = 1", 1_900) + IDLE,
    ),
    "created things times fields": Shape(
        "too-many",
        lambda: (
            'card "Coin"\neach card:\n'
            + numbered("  f<n>: number = 1", 1_900)
            + 'verb run:\n  repeat:\n    repeat 400 times: create "Coin" into pile\n    wait\n'
        ),
        bot="random",
    ),
    "things times zones": Shape(
        "too-many",
        lambda: 'card "Coin" x19000\neach card:\n' + numbered("  z<n>: zone of card", 1_900) + IDLE,
    ),
    "things times abilities": Shape(
        "too-many",
        lambda: (
            'card "Coin" x19000:\n' + numbered("  while yes: modify you.coins by <n>", 5_000) + IDLE
        ),
    ),
    "most fields": Shape(
        None,
        lambda: (
            'card "Coin" x19000\neach card:\n'
            + numbered("  f<n>: number = 1", 85)
            + "verb run:\n  put all(card) into pile\n"
            + numbered("  pile.f<n> = 2", 30)
        ),
    ),
    "most abilities": Shape(
        None,
        lambda: (
            'card "Coin" x19000:\n' + numbered("  while yes: modify you.coins by <n>", 10) + IDLE
        ),
    ),
    "most hidden abilities": Shape(
        None,
        lambda: (
            'card "Coin" x19000:\n'
            + numbered("  while yes: forbid shuffle if worth > <m>", 5)
            + "verb run: put all(card) into you.left.hand\n"
        ),
    ),
    "things times rules": Shape(
        "endless-rule",
        lambda: (
            'card "Coin" x19000\n'
            + numbered("after put if you.coins > <n>: pass", 15_000)
            + "verb run: put all(card) into pile\n"
        ),
    ),
    "a billion seats": Shape("wrong-players", lambda: with_seats(10**9)),
    "most seats": Shape(None, lambda: with_seats(50)),
    "many tests": Shape(
        None, lambda: {"own.rules": IDLE, "own.test.rules": numbered('test "T<n>":\n  run', 20_000)}
    ),
    "many endless tests": Shape(
        "endless-rule",
        lambda: {
            "own.rules": "verb run:\n  repeat while turn_number < 9: you.coins = 1\n",
            "own.test.rules": numbered('test "T<n>":\n  run', 500),
        },
    ),
    "packs that need each other": Shape(
        "circular-packs", lambda: packs(2, lambda n: f'"P{1 - n}"')
    ),
    "a pack that needs itself": Shape("circular-packs", lambda: packs(1, lambda n: '"P0"')),
    "a ring of packs": Shape("circular-packs", lambda: packs(480, lambda n: f'"P{(n + 1) % 480}"')),
    "packs that need all others": Shape(
        "circular-packs", lambda: packs(300, lambda n: ", ".join(f'"P{m}"' for m in range(300)))
    ),
    "too many packs": Shape("too-many", lambda: packs(900, lambda n: '"P0"')),
}

GIANTS = DEEP | LONG | MANY
