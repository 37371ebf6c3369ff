"""The step that finds the pattern in a text, and tells its format.

People paste patterns along with a title, a forum's tags or a signature. This step takes those
away, and leaves the line numbers as they were, so that each parser sees a clean file.
"""

import html
import re
from collections.abc import Callable, Iterator
from functools import partial

from .._core.tree import Tree
from .._errors import FormatError
from .._numbers import excerpt
from . import apgcode, life, macrocell, mcell, plaintext, rle
from .contents import Notes
from .limits import MAX_COMMENTS, too_many_comments
from .text import BLOCK, END_OF_CODE, Text

Parser = Callable[[Text, Notes], Tree]
Found = tuple[Parser, list[str]]  # the lines, with what is above the pattern blanked

_SIGNATURES: dict[str, Parser] = {
    "[m2]": macrocell.parse,
    "#life 1.05": life.parse_blocks,
    "#life 1.06": life.parse_pairs,
    "#mcell": mcell.parse,
}
_START_OF_CODE = re.compile(
    r".*(?:\[code[^]]{0,40}\]|<(?:pre|code|textarea)\b[^>]{0,200}>)|\s*(?:```|~~~)(?:\w*$)?",
    re.IGNORECASE,
)
_WEB_PAGE = re.compile(r"\s*<(?:!doctype|html|head|body|\?xml|div|p\b)", re.IGNORECASE)
_WORD = re.compile(r"(?![boxyzBOXA]{2})[^\W\d_]{2}|^\s*[-=~]{2,}\s*$")  # or a ruled line
# A line with words is still no prose if it starts with RLE or a row, or has part of a header.
_NOT_PROSE = re.compile(
    r"[^\s$]*+\$[^\s$]*+[$!]|(?:\.++[oO*]|[oO*]++\.|OO)[.oO*]*+\s|.*\b(?:rule|[xy]) ?= ?[0-9BbSs]"
)
_CELL_FRAGMENT = re.compile(r"[$=]|[.*][oO*]|[oO*][.*]")
_SAMPLE_LINES, _SAMPLE_WIDTH = 1000, 5000  # enough to know a format by


def find_pattern(text: Text) -> Parser:
    """Choose the parser, and leave `text` at the pattern."""
    lines = [_after_code_tag(line) for line in _head(text).split("\n")]
    found = (
        _by_signature(lines)
        or _by_header(lines, rle.HEADER.search)
        or _by_header(lines, rle.PARTIAL_HEADER.match)
        or _by_shape(lines)
        or _by_header(lines, rle.HEADER.search, in_comments=True)
    )
    if not found:
        raise _no_pattern(text, lines)
    parser, lines = found
    text.put_back(_as_blocks("\n".join(lines)))
    text.blocks = _without_postscript(text.blocks, unless="!" if parser is rle.parse else None)
    return parser


def _head(text: Text) -> str:
    """The opening comments, however many, and at least a block more."""
    blocks: list[str] = []
    uncommented = size = 0
    for block in text.blocks:
        blocks.append(block)
        uncommented += bool(re.search(r"^[^\S\n]*+[^#!\n]", block, re.MULTILINE))
        if uncommented == 2:
            break
        size += len(block) + 16 * block.count("\n")  # even an empty line takes time
        if size > 2 * MAX_COMMENTS:
            raise too_many_comments()
    head = "".join(blocks)
    if _WEB_PAGE.match(head):
        return html.unescape(re.sub(r"<br ?/?>\n?", "\n", head, flags=re.IGNORECASE))
    return head


def _as_blocks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK) + 1 or len(text)
        yield text[start:end]
        start = end


def _after_code_tag(line: str) -> str:
    tagged = ("[" in line or "<" in line or "`" in line or "~" in line) and not _is_comment(line)
    tag = tagged and _START_OF_CODE.match(line, 0, _SAMPLE_WIDTH)
    return line[tag.end() :] if tag and line[tag.end() :].strip() else line


def _by_signature(lines: list[str]) -> Found | None:
    """A format whose first line names it, or RLE with its header in the proper place."""
    for index, line in enumerate(lines):
        start = " ".join(line[:80].lower().split())
        for signature, parser in _SIGNATURES.items():
            if start.startswith(signature):
                if re.search(r"[#$*]|\s-?[0-9]+\s+-?[0-9]+", line.strip()[len(signature) :]):
                    raise FormatError(f"the line breaks after {excerpt(line.strip())} were lost")
                return parser, [""] * (index + 1) + lines[index + 1 :]
        if rle.HEADER.match(start):
            return rle.parse, _from(lines, index, keep="#")
    return None


def _by_header(
    lines: list[str], find: Callable[[str], re.Match[str] | None], in_comments: bool = False
) -> Found | None:
    """RLE whose header is odd, or has lost the line break before it, as have any comments there."""
    for index, line in enumerate(lines):
        if _is_comment(line) == in_comments and (header := find(line[:_SAMPLE_WIDTH])):
            tagged = re.split(r"(?=#(?:[A-Za-z]|CXRLE) )", line[: header.start()])[1:]
            lines = [*lines[:index], *tagged, line[header.start() :], *lines[index + 1 :]]
            return rle.parse, _from(lines, index + len(tagged), keep="#")
    return None


def _by_shape(lines: list[str]) -> Found | None:
    """A format without a header, known by the first line that is neither comment nor prose."""
    drawn = [(index, line) for index, line in enumerate(lines) if _may_hold_cells(line)]
    sample = [END_OF_CODE.split(line[:_SAMPLE_WIDTH])[0] for _, line in drawn[:_SAMPLE_LINES]]
    for skipped, ((index, _), line) in enumerate(zip(drawn[:10], sample, strict=False)):
        above = [other.lstrip() for other in lines[:index] if other.strip()]
        if apgcode.CODE.fullmatch(line.strip()):
            return apgcode.parse, _from(lines, index, keep="#!")
        if rle.is_headerless("\n".join(sample[skipped:])):
            return rle.parse, _from(lines, index, keep="#")
        if any(re.match(r"#P\b", other) for other in above):
            return life.parse_blocks, _from(lines, index, keep="#")
        if life.PAIR.fullmatch(line):
            return life.parse_pairs, _from(lines, index, keep="#")
        declared = any(other.startswith("!") for other in above)
        style = plaintext.style_of(sample[skipped:], declared, titled=bool(above))
        if style:
            return partial(plaintext.parse, style=style), _picture_from(lines, index)
        if _CELL_FRAGMENT.search(line):
            break  # to skip the first line of a damaged pattern would be to load it in part
    return None


def _from(lines: list[str], start: int, keep: str) -> list[str]:
    """Blank what is above `start`, except for comments that begin with one of `keep`."""
    above = [line if line.lstrip().startswith(tuple(keep)) else "" for line in lines[:start]]
    return above + lines[start:]


def _picture_from(lines: list[str], start: int) -> list[str]:
    """Empty lines are dead rows just below a "!" comment. Others above become empty comments."""
    last = max((index for index in range(start) if lines[index].strip()), default=None)
    if last is not None and lines[last].lstrip().startswith("!"):
        start = last + 1
    return [line or "!" for line in _from(lines, start, keep="#!")[:start]] + lines[start:]


def _without_postscript(blocks: Iterator[str], unless: str | None) -> Iterator[str]:
    """Drop closing lines of prose, such as a signature, `unless` the format marks its own end."""
    held = ["", ""]
    for block in blocks:
        yield held.pop(0)
        held.append(block)
    tail = "".join(held)
    if not (unless and unless in tail):
        lines = tail.split("\n")
        while lines and _is_postscript(lines[-1][:_SAMPLE_WIDTH].strip()):
            lines.pop()
        tail = "\n".join(lines) + "\n"
    yield from _as_blocks(tail)


def _is_postscript(line: str) -> bool:
    if _is_comment(line) or END_OF_CODE.search(line) or re.match(r"-?[0-9.*$]", line):
        return False
    return not _may_hold_cells(line)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "!")) and not re.fullmatch(plaintext.HASH_ROW, line)


def _may_hold_cells(line: str) -> bool:
    """Whether a line is more than space, a comment or prose."""
    line = END_OF_CODE.split(line[:_SAMPLE_WIDTH])[0].strip()
    if not line or _is_comment(line):
        return False
    return bool(not _WORD.search(line) or _NOT_PROSE.match(line) or apgcode.CODE.fullmatch(line))


def _no_pattern(text: Text, lines: list[str]) -> FormatError:
    head = "\n".join(lines)
    if not head.strip():
        return FormatError("the file is empty, except for white space")
    if _WEB_PAGE.match(head):
        return FormatError("this is an HTML page, not a pattern; download the pattern's own file")
    expected = "expected RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell or an apgcode"
    for text.line, line in enumerate(lines, start=1):
        if _may_hold_cells(line):
            return FormatError(f"no pattern found at {excerpt(line.strip())}; {expected}")
    text.line = 0
    return FormatError(f"no pattern found in the text; {expected}")
