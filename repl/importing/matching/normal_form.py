"""One spelling for the ways that card text can say the same thing.

A card's text and the text derived from rules go through the same steps, and are then compared as
strings. So each step must keep the meaning. In the result, words are in small letters with single
spaces, "." ends a sentence, and ";" joins the steps of one.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Final, NamedTuple

from interpreter.describe.english import plural
from interpreter.program.model import Program
from interpreter.syntax.words import NUMERALS
from interpreter.translation.phrasebook import plain
from repl.importing.mapping import Wording

THIS: Final = "this card"
PLAYED: Final = "when you play this card"
FILTER: Final = r"of (\w+) (\d+) or (less|more)"

# A hole is written as a word that the steps treat as they would treat what fills it.
_HOLES: Final = {"N": "900001", "M": "900002", "X": "qqx", "Y": "qqy"}
_MOST_SPELLINGS: Final = 200
_TOKEN: Final = re.compile(r"[-+]?\d+(?:\.\d+)?(?![\w-])|\w[\w'-]*|\S")
_START: Final = r"(?:^|(?<=[.;:] ))"
_LESS, _MORE = "(?:less|lower|fewer)", "(?:more|greater|higher)"
_WORDS: Final = {
    **{word: str(number) for number, word in enumerate(NUMERALS)},
    **dict.fromkeys(("whenever", "after"), "when"),
    **dict.fromkeys(("have", "gets", "get"), "has"),
    **{"an": "a", "another": "a other", "every": "each", "are": "is", "!": ".", "\n": "."},
    **{"can't": "cannot", "neighboring": "neighbouring", "adjacent": "neighbouring", "the": ""},
}


class _Rewrite(NamedTuple):
    """`clue` is in any text that `pattern` can match, and is much quicker to look for."""

    clue: str
    pattern: re.Pattern[str]
    result: str


class NormalForm:
    def __init__(self, program: Program, wordings: Iterable[Wording]) -> None:
        kinds = {kind.name.replace("_", " ").lower() for kind in program.kinds}
        orders = [
            verb.reads["step"].template.source for verb in program.verbs if "step" in verb.reads
        ]
        units = {unit.lower() for order in orders for unit in re.findall(r"(\w+)\(s\)", order)}
        self._singulars = {plural(one): one for one in {kind.split()[-1] for kind in kinds} | units}
        self._rewrites = _common_rewrites(
            nouns=_either({kind.split()[-1] for kind in kinds} - units | {"card"}),
            plurals=_either(self._singulars),
            verbs=_either(
                {*re.findall(r"(?m)^\w+", "\n".join(orders).lower()), "choose"} - {"the"}
            ),
        )
        self._wordings: list[_Rewrite] = []
        for wording in wordings:
            self._wordings += list(self._compiled(wording))
        self._known: dict[str, str] = {}

    def __call__(self, text: str) -> str:
        if text not in self._known:
            words = _applied(self._wordings, self._common(text))
            self._known[text] = _tidied(words.replace(" :", ""))
        return self._known[text]

    def _common(self, text: str) -> str:
        tokens = _TOKEN.findall(re.sub(r"\n+", " . ", plain(text).lower()))
        words = " ".join(filter(None, (_WORDS.get(token, token) for token in tokens)))
        counted, general, *others = self._rewrites
        words = counted.pattern.sub(lambda found: found[1] + self._singulars[found[2]], words)
        words = general.pattern.sub(
            lambda found: f"each {found[1] or ''}{self._singulars[found[2]]}", words
        )
        return _tidied(_applied(others, words).replace(" ,", ""))

    def _compiled(self, wording: Wording) -> Iterator[_Rewrite]:
        for name in _spellings(wording.name):
            result = self._with_holes(re.sub(r"\[.*?\]", "", name))
            others = [one for alias in wording.aliases for one in _spellings(alias)]
            for written in [re.sub(r"[][]", "", name)] * ("[" in name) + others:
                words = self._with_holes(written)
                if not words:
                    continue
                pattern, filled = re.escape(words), result.replace("\\", "")
                for letter, hole in _HOLES.items():
                    if hole in words:
                        inside = r"[-+]?\d+" if hole.isdigit() else "[^.;:]{1,200}?"
                        pattern = pattern.replace(hole, f"(?P<{letter}>{inside})", 1)
                        filled = filled.replace(hole, rf"\g<{letter}>")
                # A capital letter starts a sentence or a step, and a full stop ends one.
                start = _START if written[0].isupper() else r"(?<!\S)"
                end = r"(?= [.;]|$)" if written.endswith(".") else r"(?!\S)"
                clue = max(re.split("|".join(_HOLES.values()), words), key=len)
                yield _Rewrite(clue, re.compile(start + pattern + end), filled)

    def _with_holes(self, written: str) -> str:
        """As a text would stand by the time that this wording's turn comes."""
        words = self._common(re.sub(r"\b[NMXY]\b", lambda hole: _HOLES[hole[0]], written))
        return _tidied(_applied(self._wordings, words))


def _spellings(written: str) -> Iterator[str]:
    """Each way to pick from words such as "draw/take"."""
    parts = re.split(r"([\w']+(?:/[\w']+)+)", written)
    choices = [part.split("/") if at % 2 else [part] for at, part in enumerate(parts)]
    return map("".join, islice(product(*choices), _MOST_SPELLINGS))


def _either(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words))) or '(?!)'})"


def _applied(rewrites: Iterable[_Rewrite], words: str) -> str:
    for clue, pattern, result in rewrites:
        if clue in words:
            words = pattern.sub(result, words)
    return words


def _tidied(words: str) -> str:
    words = re.sub(r"\. (?:\. )*;", ";", " ".join(words.split()))
    return re.sub(r"\.(?: \.)+", ".", words).strip(" .")


def _common_rewrites(nouns: str, plurals: str, verbs: str) -> list[_Rewrite]:
    rewrites = (
        ("", rf"(\d (?:or \w+ )?(?:other )?)({plurals})\b(?!')", ""),
        ("", rf"\b(?:all )?(other )?({plurals})\b(?!')", ""),
        ("each time", r"\beach time\b", "when"),
        ("if you do", r" [.;] if you do ,", " ;"),
        ("played", r"\bwhen (?:this card is )?played\b(?= [,:])", PLAYED),
        ("1 ", rf"(?<!\S)(?:any )?1 (?=(?:other )?{nouns}\b)", "a "),
        ("at least", r"\bat least (\d+)", r"\1 or more"),
        ("at most", r"\bat most (\d+)", r"\1 or less"),
        (" or ", rf"(\d) or {_LESS}\b", r"\1 or less"),
        (" or ", rf"(\d) or {_MORE}\b", r"\1 or more"),
        (" or ", r"\b(?:whose (\w+) is|with (?:a )?(\w+)(?: of)?) (?=\d+ or \w)", r"of \1\2 "),
        (" or ", r"\bwith (\d+ or (?:less|more)) (\w+)", r"of \2 \1"),
        (" or ", r"\bwith (\d+) (\w+) (or (?:less|more))", r"of \2 \1 \3"),
        ("then", r" (?:[.,;] )?(?:and )?then(?: ,)?(?= )", " ;"),
        (" and ", rf" (?:, )?and (?=(?:you )?{verbs} )", " ; "),
        ("you ", rf"(?:^|(?<=[.,;:] ))you (?={verbs} )", ""),
        *(
            # "Choose a card, and discard that card" is "discard a card".
            (
                "choose a ",
                rf"{opening}choose (a [^.;,]+) [.;] {joint}((?:(?!\bthat )[^.;,])*)"
                rf"that ({nouns})(?!\S)(?!.*\bthat \3)",
                r"\2\1",
            )
            for opening, joint in (("(?<=you may )", "if so , "), ("(?<!may )", "(?!if )"))
        ),
        (" times ", r"(\d+) times , (\w+) a ", r"\2 \1 "),
        # A filter goes last in its step, unless it is on the subject of a statement.
        (" or ", rf" ({FILTER})((?: (?!is |has |[.,;:])\S+)+)(?= [.,;:]|$)", r"\5 \1"),
        ("", rf"\b({nouns}) (?:at|from)(?= )", r"\1 in"),
    )
    return [_Rewrite(clue, re.compile(pattern), result) for clue, pattern, result in rewrites]
