"""One line on each word of the language itself. A game's words bring their own comments."""

from interpreter.check.bodies.functions import FUNCTIONS
from interpreter.syntax.keyword_docs import KEYWORD_DOCS

_NAMES = {
    "you": "The player whose ability this is, or else whoever is acting.",
    "this": "The thing that this is written on.",
    "it": "Each item of the list, or the thing whose field is being read.",
    "origin": "The thing whose ability caused the event.",
    "result": "What the verb gave.",
    "nothing": "No thing at all. Its fields read as empty.",
}
_FUNCTIONS = {
    "count": "How many items there are.",
    "sum": "The numbers added up.",
    "abs": "The number without its sign.",
    "min": "The least; 0 if there are none.",
    "max": "The greatest; 0 if there are none.",
    "first": "The first item, or the first few. The first of a zone is its top.",
    "last": "The last item.",
    "nth": "That item, counting from 1.",
    "position": "Where the item is, counting from 1; 0 if it is not there.",
    "starting": "The list turned round to start at the item.",
    "reversed": "The list from its last item to its first.",
    "sorted": 'The list from the lowest to the highest. "it" is each item.',
    "highest": 'All the items that tie for the highest number. "it" is each item.',
    "lowest": 'All the items that tie for the lowest number. "it" is each item.',
    "distinct": 'The list with no item twice, or the first item with each value of "it.FIELD".',
    "random": "One item, picked at random.",
    "range": "The numbers from one to the other, both included.",
    "remainder": "What is left over when the first is divided by the second.",
    "same": "Whether they hold the same items, in any order.",
    "same_name": "Whether they are copies of one card. == asks for the very same copy.",
    "zone_name": "The zone's name, in words for players.",
    "fields_read": 'The names of the fields and zones that its "on" parts could read.',
    "all": "Every thing that counts as that kind, wherever it is.",
    "copy": "That copy of a card, counting from 1.",
    "printed": "A stored number as it was declared, before any modifier or change.",
    "openly": "The same value, told on purpose even if it depends on a secret.",
    "sees": "Whether the player knows what that thing is.",
    "offered": "In a test, the options that the player was just given.",
    "offered_things": "In a test, the players and things that those options were about.",
    "could_pass": "In a test, whether the player could just now have passed.",
    "could_finish": "In a test, whether the player could just now have said Done.",
    "game_over": "In a test, whether the game has ended. Expect it before acting on.",
    "heard": "In a test, the log lines that the player just read.",
    "board": "In a test, the board as the player sees it.",
}


def explanation(word: str) -> tuple[str, str] | None:
    """How the word is written, and what it means."""
    if word in FUNCTIONS:
        return "\n".join(f"{word}({form})" for form in FUNCTIONS[word]), _FUNCTIONS.get(word, "")
    if doc := KEYWORD_DOCS.get(word):
        return doc.form, doc.meaning
    return (word, _NAMES[word]) if word in _NAMES else None
