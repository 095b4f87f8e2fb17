"""Lines that are indented wrongly, or too big to read."""

from interpreter import limits
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.layout import Line
from interpreter.syntax.nesting import deep_expression
from interpreter.syntax.source import Source, Span


def _margin(source: Source, line: Line) -> Span:
    first = line.tokens[0]
    return Span(source, first.line, 1, first.line, first.column)


def faulty(source: Source, line: Line, above: Line | None) -> Diagnostic:
    span = line.tokens[0].span(source).through(line.tokens[-1].span(source))
    if line.fault == "deep":
        return deep_expression(span)
    if line.fault == "long":
        message = f"this line has more than {limits.LINE_WORDS:,} words and signs"
        return Diagnostic("too-big", message, span, hint="Split it into several steps.")
    span = _margin(source, line)
    if line.fault == "mixed":
        message = "tabs and spaces are mixed, so it is unclear which block this line is in"
        label = "this has a tab" if "\t" in span.text else "this has spaces"
        hint = "Indent with spaces only, or with tabs only."
        return Diagnostic("mixed-indent", message, span, label, hint)
    hint = "Lines of one block start in the same column."
    return _bad_indent(source, line, above, "this line does not line up with any above it", hint)


def needless_indent(source: Source, line: Line, above: Line | None) -> Diagnostic:
    hint = (
        "Only the lines under one that ends in a colon are indented further.\n"
        "To continue a long line, put the long part in (brackets)."
    )
    return _bad_indent(source, line, above, "this line is indented too far", hint)


def lost_indent(source: Source, line: Line) -> Diagnostic:
    hint = "Line it up with the lines around it."
    return _bad_indent(source, line, None, "this line is not indented far enough", hint)


def _bad_indent(
    source: Source, line: Line, above: Line | None, message: str, hint: str
) -> Diagnostic:
    """The line above is shown too, because it is as often the one at fault."""
    related = ((above.tokens[0].span(source), "the line above starts here"),) if above else ()
    return Diagnostic("bad-indent", message, _margin(source, line), hint=hint, related=related)


def empty_block(source: Source, line: Line) -> Diagnostic:
    span = line.tokens[-1].span(source)
    hint = "Indent the lines that belong to it further than this one."
    return Diagnostic("empty-block", "nothing is indented under this colon", span, hint=hint)
