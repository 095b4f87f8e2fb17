"""A rule file as blocks of lines, so that one line can change and all the others stay."""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final

from attrs import Factory, define

from interpreter.syntax import nodes
from interpreter.syntax.scanner import scan_row
from interpreter.syntax.words import quoted

INDENT: Final = "  "


@define(eq=False)
class Member:
    """A setting or an ability, without the block's indent. `field` is a setting's name.

    `above` are the comments and blank lines before it, as they stand.
    """

    lines: list[str]
    field: str = ""
    above: list[str] = Factory(list)
    node: nodes.Declaration | None = None

    @property
    def code(self) -> tuple[str, ...]:
        """Its words and signs, so that layout and comments make no difference."""
        return tuple(token.text for line in self.lines for token in scan_row(line, 1).tokens)


def setting(field: str, value: str) -> Member:
    return Member([f"{field}: {value}"], field)


@define(eq=False)
class Block:
    """A top-level declaration. Only a thing or a `change` is split into members.

    `above` and `below` are comments and blank lines: those before it, and those that end its body.
    """

    head: list[str]
    node: nodes.Declaration | None = None
    above: list[str] = Factory(list)
    members: list[Member] = Factory(list)
    below: list[str] = Factory(list)
    indent: str = INDENT

    def find(self, field: str) -> Member | None:
        return next((member for member in self.members if member.field == field), None)

    def set(self, field: str, value: str) -> None:
        """A new line goes after the settings that open the block."""
        if member := self.find(field):
            comment = scan_row(member.lines[-1], 1).comment
            member.lines = [f"{field}: {value}" + (f"  {comment}" if comment else "")]
            return
        later = (at for at, one in enumerate(self.members) if one.field in ("", "unwritten"))
        at = 0 if field == "text" else next(later, len(self.members))
        self.members.insert(at, setting(field, value))

    def drop(self, member: Member) -> None:
        """The comments above it stay."""
        at = self.members.index(member)
        del self.members[at]
        following = self.members[at].above if at < len(self.members) else self.below
        following[:0] = member.above

    @property
    def copies(self) -> int | None:
        tokens = scan_row(self.head[0], 1).tokens
        return next((int(token.text[1:]) for token in tokens if token.kind == "COPIES"), None)

    def rename(self, *, copies: int | None, name: str = "", opening: str = "") -> None:
        """`opening` is its kind. A `like` and a comment stay."""
        row = scan_row(self.head[0], 1)
        kind, title, *rest = row.tokens
        words = [opening or kind.text, quoted(name) if name else title.text]
        words += [f"x{copies}"] if copies else []
        words += [token.text for token in rest if token.kind not in ("COPIES", ":")]
        colon = ":" if row.tokens[-1].kind == ":" else ""
        self.head = [" ".join(words) + colon + (f"  {row.comment}" if row.comment else "")]

    @property
    def digest(self) -> str:
        lines = "\n".join(line.strip() for line in self.lines if line.strip())
        return f"{zlib.crc32(lines.encode(errors='replace')):08x}"

    @property
    def lines(self) -> list[str]:
        """Without what is above it."""
        lines = self._head()
        for member in self.members:
            lines += member.above
            lines += [self.indent + line if line.strip() else line for line in member.lines]
        return lines + self.below

    def _head(self) -> list[str]:
        """With a colon only if there is a body."""
        has_members = self.members or isinstance(self.node, nodes.Thing | nodes.Change)
        if not has_members:
            return list(self.head)
        if self.members and self.head[0].endswith(":") and self.node is None:
            return list(self.head)
        last = scan_row(self.head[0], 1).tokens[-1]
        if bool(self.members) == (last.kind == ":"):
            return list(self.head)
        line, end = self.head[0], last.end_column - 1
        return [f"{line[:end]}:{line[end:]}" if self.members else line[: end - 1] + line[end:]]


def new_block(opening: str, name: str, copies: int | None, members: Iterable[Member]) -> Block:
    body = list(members)
    head = f"{opening} {quoted(name)}{f' x{copies}' if copies else ''}{':' if body else ''}"
    return Block([head], above=[""], members=body)


def blocks_of(file: nodes.File) -> list[Block]:
    """The file must have no mistakes. A last block with no head holds what ends the file."""
    lines = file.source.lines
    starts = [node.span.line - 1 for node in file.declarations]
    blocks, done = [], 0
    for node, (start, limit) in zip(
        file.declarations, pairwise([*starts, len(lines)]), strict=True
    ):
        end = _code_end(lines, start, limit)
        block = Block(lines[start:end], node, lines[done:start])
        if isinstance(node, nodes.Thing | nodes.Change):
            _split(block, node.members, lines, end)
        done = end
        while done < limit and lines[done][:1].isspace() and lines[done].strip():
            done += 1
        block.below = lines[end:done]
        blocks.append(block)
    return [*blocks, Block([], above=lines[done:])]


def _split(block: Block, members: Sequence[nodes.Declaration], lines: list[str], end: int) -> None:
    if not members:
        return
    starts = [member.span.line - 1 for member in members]
    done = end - len(block.head) + 1
    block.head = block.head[:1]
    block.indent = re.split(r"\S", lines[starts[0]], maxsplit=1)[0]
    for node, (start, limit) in zip(members, pairwise([*starts, end]), strict=True):
        stop = _code_end(lines, start, limit)
        own = [line.removeprefix(block.indent) for line in lines[start:stop]]
        field = node.name.text if isinstance(node, nodes.Setting) else ""
        block.members.append(Member(own, field, lines[done:start], node))
        done = stop


def _code_end(lines: list[str], start: int, limit: int) -> int:
    while limit > start + 1 and lines[limit - 1].lstrip()[:1] in ("", "#", "＃"):
        limit -= 1
    return limit


def text_of(blocks: Iterable[Block]) -> str:
    return "\n".join(line for block in blocks for line in (*block.above, *block.lines))
