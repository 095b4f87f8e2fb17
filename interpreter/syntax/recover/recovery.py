"""Reading on past mistakes, a line at a time, so that one run reports each of them once."""

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.lalr import ParserState
from interpreter.syntax.layout import Line
from interpreter.syntax.recover import examples
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.recover.mistakes import explain, indentation, placement, spelling
from interpreter.syntax.scanner import UNCLOSED, Token, scan_row
from interpreter.syntax.soft_keywords import resolve_line
from interpreter.syntax.source import Source

_MISALIGNED = ("uneven", "mixed")


class Recovery:
    """Turns `lines` into `kept`, which the grammar accepts, by fixing or leaving out bad lines.

    `damaged` holds the numbers of the rows that no longer say what their author meant. After
    `max_mistakes` mistakes, the rest is left out.
    """

    def __init__(self, source: Source, start: str, lines: list[Line], max_mistakes: int) -> None:
        self.kept: list[Line] = []
        self.diagnostics: list[Diagnostic] = []
        self.damaged: set[int] = set()
        self._source = source
        self._max_mistakes = max_mistakes
        self._state = ParserState.at_start(start)
        self._waiting = lines[::-1]
        self._depth = 0
        while self._waiting:
            self._read(self._waiting.pop())

    def _read(self, line: Line) -> None:
        above = self.kept[-1] if self.kept else None
        if line.depth > self._depth and not (above and above.opens_block):
            line.depth = self._depth
            self._discard(line, indentation.needless_indent(self._source, line, above))
        elif len(self.diagnostics) >= self._max_mistakes:
            self._waiting.clear()
            self._discard(line, None)
        elif line.fault:
            self._discard(line, indentation.faulty(self._source, line, above))
            if line.fault in _MISALIGNED:
                self._skip_while_deeper(max(0, line.depth - 1))
        else:
            self._try(self._attempt(line))

    def _try(self, attempt: Attempt) -> None:
        line = attempt.line
        if typo := self._misspelt_heading(attempt):
            self._report(line, typo)
            self._keep(attempt, attempt.fixed(typo))
        elif attempt.fits(line.tokens):
            self._keep(attempt, line.tokens)
        elif self.diagnostics and [token.text for token in line.tokens] == ["}"]:
            self._discard(line, None)  # Its opening brace has been reported.
        elif self._is_under_indented(attempt):
            self._discard(line, indentation.lost_indent(self._source, line))
        elif attempt.index < len(attempt.tokens):
            self._repair(attempt)
        elif line.opens_block:
            self._empty_block(line)
        elif attempt.lacks_only_colon():
            self._repair(attempt)
        else:
            self._keep(attempt, line.tokens)

    def _is_under_indented(self, attempt: Attempt) -> bool:
        """Whether a line between two deeper ones would be right if it stood with them."""
        line = attempt.line
        if line.depth >= self._depth or not attempt.has_block or attempt.lacks_only_colon():
            return False
        return Attempt(self._source, self._state, line, False).fits(line.tokens)

    def _attempt(self, line: Line) -> Attempt:
        change = line.depth - self._depth
        marks = ["_INDENT" if change > 0 else "_DEDENT"] * abs(change)
        has_block = bool(self._waiting) and self._waiting[-1].depth > line.depth
        state = self._state.advanced(marks)
        line.tokens = resolve_line(state, line.tokens)
        return Attempt(self._source, state, line, has_block)

    def _keep(self, attempt: Attempt, tokens: list[Token]) -> None:
        line = attempt.line
        if state := attempt.after_line(tokens):
            self._state, self._depth = state, line.depth
            self.kept.append(Line(line.rows, tokens, line.depth))

    def _report(self, line: Line, diagnostic: Diagnostic | None) -> None:
        self.damaged.add(line.rows[0].number)
        if diagnostic:
            self.diagnostics.append(diagnostic)

    def _repair(self, attempt: Attempt) -> None:
        line = attempt.line
        diagnostic = explain(attempt)
        tokens = attempt.fixed_if_valid(diagnostic) if diagnostic.fix is not None else None
        if not (tokens and attempt.fits(tokens)):
            tokens = _substitute_heading(attempt)
        if tokens and diagnostic.code != "misplaced":
            self._report(line, diagnostic)
            self._keep(attempt, tokens)
        else:
            self._discard(line, diagnostic)
        if diagnostic.code == "misplaced":
            self._skip_misplaced(line)
        elif diagnostic.code == "unclosed-quote" and not (tokens and attempt.has_block):
            self._skip_rest_of_text(line)

    def _empty_block(self, line: Line) -> None:
        if self._waiting and self._waiting[-1].fault in _MISALIGNED:
            self._discard(line, None, with_block=False)
        else:
            self._discard(line, indentation.empty_block(self._source, line))
            if len(self._waiting) > 1:
                after, first = self._waiting[-2:]
                # The block's first line is indented less than its heading.
                if first.depth < min(line.depth, after.depth) and not first.opens_block:
                    self._waiting.pop()
                    self._skip_while_deeper(first.depth)
            self._skip_misplaced(line)

    def _discard(self, line: Line, diagnostic: Diagnostic | None, with_block: bool = True) -> None:
        self._report(line, diagnostic)
        self._keep(self._attempt(line), [line.tokens[0]._replace(kind="BROKEN")])
        if with_block:
            self._skip_while_deeper(line.depth)

    def _skip_while_deeper(self, depth: int) -> None:
        """An `else` goes too, since its `if` may be among what was left out."""
        while self._waiting:
            line = self._waiting[-1]
            is_else = line.depth == depth and line.tokens[0].kind == "else"
            if line.depth <= depth and line.fault not in _MISALIGNED and not is_else:
                return
            self._waiting.pop()

    def _skip_misplaced(self, line: Line) -> None:
        """Leave out the neighbours that are out of place for the same reason as `line`."""
        lost_its_parent = False
        while self._waiting and self._waiting[-1].depth == line.depth:
            neighbour = self._waiting.pop()
            above = self._source.lines[neighbour.rows[0].number - 2]
            fits = self._attempt(neighbour).index == len(neighbour.tokens) + 1
            is_thing = [token.kind for token in neighbour.tokens[1:2]] == ["STRING"]
            # The rest of a card that lost its indent would otherwise be read as the game's.
            lost_its_parent &= line.depth == 0 and bool(above.strip()) and not is_thing
            if (fits and not lost_its_parent) or (line.depth == 0 and not above.strip()):
                self._waiting.append(neighbour)
                return
            lost_its_parent = True
            self._skip_while_deeper(line.depth)

    def _skip_rest_of_text(self, line: Line) -> None:
        """Text that runs over several lines ends on one where a quote seems to open at the end."""
        for count, later in enumerate(self._waiting[:-6:-1], 1):
            kinds = [token.kind for token in later.tokens]
            if later.depth < line.depth:
                return
            if kinds[-1] == UNCLOSED and len(later.tokens[-1].text) == 1:
                del self._waiting[-count:]
                self._skip_while_deeper(line.depth)
            if UNCLOSED in kinds or "STRING" in kinds:
                return

    def _misspelt_heading(self, attempt: Attempt) -> Diagnostic | None:
        """`tset "Title":` could start a card. Only its block shows that it does not."""
        if attempt.kinds != ["NAME", "STRING", ":", "_NL"] or attempt.line.depth:
            return None
        if not attempt.has_block or "pack" not in attempt.expected(0):
            return None
        for keyword in spelling.near(attempt.tokens[0].text, ("test", "translation")):
            as_card, as_keyword = placement.inside('x "":'), placement.inside(f'{keyword} "":')
            for line in reversed(self._waiting):
                if line.depth == 0:
                    break
                kinds = [*(token.kind for token in line.tokens), "_NL"]
                if line.depth == 1 and as_keyword.after(*kinds) and not as_card.after(*kinds):
                    return spelling.did_you_mean(attempt.span(0), keyword)
        return None


def _substitute_heading(attempt: Attempt) -> list[Token] | None:
    """A correct heading of the same sort, under which the block of a bad one can be checked."""
    first = attempt.tokens[0]
    is_thing = first.kind == "NAME" and attempt.kinds[1] in ("STRING", UNCLOSED)
    for heading in examples.SUBSTITUTE_HEADINGS.get("change" if is_thing else first.kind, "").split(
        "|"
    ):
        tokens = [
            first._replace(kind=token.kind, text=token.text)
            for token in scan_row(heading, 1).tokens
        ]
        if attempt.has_block and attempt.fits(tokens):
            return tokens
    return None
