"""The operators and built-in functions that an `ir.Op` can apply."""

from enum import StrEnum
from typing import Final, Literal


class Operator(StrEnum):
    """`!=`, `not in` and `is not` are NOT around their opposites."""

    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = "/"
    EQUAL = "=="
    LESS = "<"
    AT_MOST = "<="
    GREATER = ">"
    AT_LEAST = ">="
    AND = "and"
    OR = "or"
    NOT = "not"
    IF = "if"  # test, then, otherwise
    EXISTS = "exists"  # a thing or a list, used as a test
    IN = "in"  # an item and a list, or two texts
    IS = "is"  # a thing and a kind
    IS_NAMED = "is_named"  # a thing and a constant set of definitions
    HOLDS_NAMED = "holds_named"  # a list and a constant set of definitions
    OVERLAP = "overlap"  # whether two lists share an item
    LIST = "list"
    JOIN = "join"  # `+` of lists
    WITHOUT = "without"  # `-` of lists
    RANGE = "to"  # the numbers of a `choose`, or the rounds of a `repeat`
    FIRST_FEW = "first_few"  # `first(LIST, NUMBER)`
    CONTENTS = "contents"  # what a zone holds
    WRAP_THING = "wrap_thing"  # a list of one thing, or of none for `nothing`
    MODELS = "models"  # things as their definitions, so that copies compare equal
    WORDING = "wording"  # texts as they read, so that they can be compared


class Function(StrEnum):
    """Each value is the name that rules call it by.

    FIRST, LAST and NTH take one more argument: their result if there is no such item. RANDOM has
    NTH's arguments, with a number that has just been drawn. Each of `BY_KEY` takes one `ir.Gather`,
    which holds its list and the key of an item.
    """

    COUNT = "count"
    SUM = "sum"
    ABS = "abs"
    MIN = "min"
    MAX = "max"
    FIRST = "first"
    LAST = "last"
    NTH = "nth"
    POSITION = "position"
    STARTING = "starting"
    REVERSED = "reversed"
    SORTED = "sorted"
    HIGHEST = "highest"
    LOWEST = "lowest"
    DISTINCT = "distinct"
    RANDOM = "random"
    RANGE = "range"
    REMAINDER = "remainder"
    SAME = "same"
    ALL = "all"
    COPY = "copy"
    SEES = "sees"
    OPENLY = "openly"
    PRINTED = "printed"
    ZONE_NAME = "zone_name"
    NEARNESS = "nearness"
    ABILITIES = "abilities"
    FIELDS_READ = "fields_read"
    OFFERED = "offered"
    OFFERED_THINGS = "offered_things"
    COULD_PASS = "could_pass"
    COULD_FINISH = "could_finish"
    HEARD = "heard"
    BOARD = "board"
    GAME_OVER = "game_over"


Operation = Operator | Function
BY_KEY: Final = (Function.SORTED, Function.HIGHEST, Function.LOWEST, Function.DISTINCT)
# What a test can ask about the questions of its last action.
ABOUT_QUESTIONS: Final = (
    Function.OFFERED,
    Function.OFFERED_THINGS,
    Function.COULD_PASS,
    Function.COULD_FINISH,
)
# What `+=`, `-=` and `modify ... by` do to a number or a list.
Combine = Literal[Operator.ADD, Operator.SUBTRACT, Operator.JOIN, Operator.WITHOUT]
# The operators that always give a yes or no.
TESTS: Final = (
    Operator.EQUAL,
    Operator.LESS,
    Operator.AT_MOST,
    Operator.GREATER,
    Operator.AT_LEAST,
    Operator.AND,
    Operator.OR,
    Operator.NOT,
    Operator.EXISTS,
    Operator.IN,
    Operator.IS,
    Operator.IS_NAMED,
    Operator.HOLDS_NAMED,
    Operator.OVERLAP,
)
