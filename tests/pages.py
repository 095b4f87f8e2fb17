"""The examples in a page of the docs, and the files that make each one runnable."""

import re
import textwrap


def blocks(text):
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S)


def rules_in(text):
    return [block for language, block in blocks(text) if not language]


def indented(block, depth=1):
    return textwrap.indent(block, "  " * depth)


HUNTERS = 'pack "Example" for shadow-hunters\n'
BARE_GAME = 'game "Example"\nverb set_up\nverb take_turns\n'
# The reference shows fragments. By its first words, each is put where it belongs; any other must
# be a pack for Shadow Hunters as it stands.
SETTINGS = {
    'black "Vampire Bat"': lambda block: HUNTERS + block.replace("Vampire Bat", "Bat"),
    "before deal": lambda block: f"{HUNTERS}each player:\n{indented(block)}",
    "may use": lambda block: f"{HUNTERS}each player:\n{indented(block)}",
    "modify (heroes": lambda block: f'pack "Example" for villainous\neach hero:\n{indented(block)}',
    "offer by": lambda block: (
        f"{HUNTERS}verb example (target: player) as (threatened: truth):\n{indented(block)}"
    ),
    "enum faction": lambda block: (
        f"{BARE_GAME}kind area\nkind card:\n  cost: number\neach player:\n  dead: truth\n{block}"
    ),
    "verb defeat": lambda block: (
        f"{BARE_GAME}kind card\nkind ally is card\nverb discard (card: card)\n"
        f"kind hero is card:\n  strength: number\n  villain: player\n{block}"
    ),
    "pack ": lambda block: block,
}


def write_example(write, block):
    """The paths to check, for one example from the language's pages."""
    fitting = [setting for start, setting in SETTINGS.items() if block.startswith(start)]
    text = fitting[0](block) if fitting else HUNTERS + block
    paths = [write("example/example.rules", text).parent]
    if "Other pack" in block:
        paths.append(write("other.rules", 'pack "Other pack" for shadow-hunters\n'))
    return paths
