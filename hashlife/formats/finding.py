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
from .limits import MAX_COMMENTS
from .text import BLOCK, Text

Parser = Callable[[Text, Notes], Tree]
Found = tuple[Parser, list[str]]  # the lines are those given, with all before the pattern blanked

_SIGNATURES: dict[str, Parser] = {
    "[m2]": macrocell.parse,
    "#life 1.05": life.parse_blocks,
    "#life 1.06": life.parse_pairs,
    "#mcell": mcell.parse,
}
_HEADER_AT_START = re.compile(r"\s*(?:[xy]|rule)\s*=\s*\S", re.IGNORECASE)
_HEADER_WITHIN = re.compile(r"x\s*=\s*[0-9]+\s*,\s*y\s*=\s*[0-9]", re.IGNORECASE)
_BARE_RLE = re.compile(r"[0-9bo$xyz\s]+(?:!.*)?|(?=.*A)(?=.*[$!])[0-9.A$\s]+(?:!.*)?")
_START_OF_CODE = re.compile(
    r"(?:.*(?:\[code[^]]{0,40}\]|<(?:pre|code|textarea)\b[^>]{0,200}>)|\s*(?:```|~~~)(?:\w*$)?)",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?![boxBOXA]{2})[^\W\d_]{2}")
_RULER = re.compile(r"\s*(?:[=~`]{3,}|--)\s*")


def find_pattern(text: Text) -> Parser:
    """Choose the parser, and leave `text` at the pattern."""
    lines = [_outside_code_tags(line) for line in _head(text).split("\n")]
    found = _by_signature(lines) or _by_header_within(lines, comments=False) or _by_shape(lines)
    found = found or _by_header_within(lines, comments=True)
    if not found:
        raise _no_pattern(text, lines)
    parser, lines = found
    head = "\n".join(lines)
    text.put_back(_split(head))
    if parser is not rle.parse:  # RLE marks its own end
        text.blocks = _without_postscript(text.blocks)
    return parser


def _head(text: Text) -> str:
    """The opening comments, however many, and at least a block more."""
    blocks: list[str] = []
    size = uncommented = 0
    for block in text.blocks:
        blocks.append(block)
        size += len(block)
        uncommented += bool(re.search(r"^[^\S\n]*+[^#!\n]", block, re.MULTILINE))
        if uncommented == 2 or size > MAX_COMMENTS + BLOCK:
            break
    head = "".join(blocks)
    if _is_web_page(head):
        return html.unescape(re.sub(r"<br ?/?>\n?", "\n", head, flags=re.IGNORECASE))
    return head


def _split(head: str) -> Iterator[str]:
    while head:
        end = head.find("\n", BLOCK) + 1 or len(head)
        yield head[:end]
        head = head[end:]


def _outside_code_tags(line: str) -> str:
    if ("[" in line or "<" in line or "`" in line or "~" in line) and not _is_comment(line):
        tag = _START_OF_CODE.match(line)
        if tag and line[tag.end() :].strip():
            return line[tag.end() :]
    return line


def _by_signature(lines: list[str]) -> Found | None:
    for index, line in enumerate(lines):
        start = " ".join(line[:80].lower().split())
        for signature, parser in _SIGNATURES.items():
            if start.startswith(signature):
                return parser, [""] * (index + 1) + lines[index + 1 :]
        if _HEADER_AT_START.match(line) and _header_is_followed_by_cells(lines, index):
            return rle.parse, _from(lines, index, keep="#")
    return None


def _header_is_followed_by_cells(lines: list[str], index: int) -> bool:
    """Tell a header from a remark such as "x = 3 is where it starts", if a better line follows."""
    return bool(_HEADER_WITHIN.search(lines[index])) or not any(
        _HEADER_WITHIN.match(line.lstrip()) for line in lines[index + 1 : index + 1000]
    )


def _by_header_within(lines: list[str], comments: bool) -> Found | None:
    """An RLE header that has lost the line break before it, as have any comments there."""
    for index, line in enumerate(lines):
        if _is_comment(line) == comments and (header := _HEADER_WITHIN.search(line)):
            tagged = re.split(r"(?=#(?:[A-Z]|CXRLE) )", line[: header.start()])[1:]
            lines = [*lines[:index], *tagged, line[header.start() :], *lines[index + 1 :]]
            return rle.parse, _from(lines, index + len(tagged), keep="#")
    return None


def _by_shape(lines: list[str]) -> Found | None:
    """A format without a header, known by the first line that is neither comment nor prose."""
    titled = False
    for index, line in enumerate(lines):
        if apgcode.CODE.fullmatch(line):
            return apgcode.parse, _from(lines, index, keep="#!")
        if not line.strip() or _is_comment(line):
            continue
        if _is_prose(line) and not ("$" in line and _BARE_RLE.fullmatch(line)):
            titled = True
            continue
        above, below = lines[:index], [row for row in lines[index:] if not _is_comment(row)]
        sample = "\n".join(below[:1000])
        if (
            _BARE_RLE.fullmatch(line)
            and re.match(r"[^!]*?[oA]", sample)
            and _has_rle_syntax(sample)
        ):
            return rle.parse, _from(lines, index, keep="#")
        if any(re.match(r"\s*#P\b", comment) for comment in above):
            return life.parse_blocks, _from(lines, index, keep="#")
        if life.PAIR.fullmatch(line):
            return life.parse_pairs, _from(lines, index, keep="#")
        declared = any(comment.lstrip().startswith("!") for comment in above)
        rows = [row for row in below[:1000] if plaintext.ROW.fullmatch(row)]
        if plaintext.ROW.fullmatch(line) and (declared or plaintext.is_picture(rows, titled)):
            parser = partial(plaintext.parse, style=plaintext.style_of(rows, declared))
            return parser, _picture_from(lines, index)
        if declared or not titled or re.search(r"[$.*]", line) and re.search("[oO*]", line):
            return None  # it may be the first line of a damaged pattern, so go no further
    return None


def _has_rle_syntax(sample: str) -> bool:
    """Rows of only o are a picture; and in a picture with dots, $ is ten of them."""
    if "." in sample.partition("!")[0] and "A" not in sample:
        return False
    return bool(re.match(r"[^.]*?(?:[$!]|[0-9][bo])|.*[$!]", sample))


def _from(lines: list[str], start: int, keep: str) -> list[str]:
    """Blank what is above `start`, except for comments that begin with one of `keep`."""
    above = [line if line.lstrip().startswith(tuple(keep)) else "" for line in lines[:start]]
    return above + lines[start:]


def _picture_from(lines: list[str], start: int) -> list[str]:
    """An empty line is a dead row, but only below a "!" comment: above, it becomes a comment."""
    above = _from(lines, start, keep="#!")[:start]
    rows_start = start
    while rows_start and not lines[rows_start - 1].strip():
        rows_start -= 1
    if not rows_start or not lines[rows_start - 1].lstrip().startswith("!"):
        rows_start = start
    return [line or "!" for line in above[:rows_start]] + lines[rows_start:]


def _without_postscript(blocks: Iterator[str]) -> Iterator[str]:
    """Drop closing lines of prose, such as a signature."""
    held = [next(blocks, ""), next(blocks, "")]
    for block in blocks:
        yield held.pop(0)
        held.append(block)
    lines = "".join(held).split("\n")
    while lines and (not lines[-1].strip() or _is_postscript(lines[-1])):
        lines.pop()
    yield from _split("\n".join(lines) + "\n")


def _is_postscript(line: str) -> bool:
    holds_cells = apgcode.CODE.fullmatch(line) or re.match(
        r"\s*[0-9-.*$]\S*\s*[^\s\w]*[0-9.*$<[]", line
    )
    return _is_prose(line) and not _is_comment(line) and not holds_cells


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "!")) and not re.fullmatch(plaintext.HASH_ROW, line)


def _is_prose(line: str) -> bool:
    return bool(
        _RULER.fullmatch(line) or (_WORD.search(line) and not re.match(r"\S*\$\S*\$", line))
    )


def _is_web_page(head: str) -> bool:
    return bool(re.match(r"\s*<(?:!doctype|html|head|body|\?xml|div|p\b)", head, re.IGNORECASE))


def _no_pattern(text: Text, lines: list[str]) -> FormatError:
    head = "\n".join(lines)
    if not head.strip():
        return FormatError("the file is empty, except for white space")
    if _is_web_page(head):
        return FormatError("this is an HTML page, not a pattern; download the pattern's own file")
    for index, line in enumerate(lines):
        if line.strip() and not _is_comment(line) and not _is_prose(line):
            text.line = index + 1
            return FormatError(f"no pattern found: {excerpt(line.strip())} is in no known format")
    return FormatError(
        "no pattern found in the text; expected RLE, macrocell, plaintext, Life 1.05 or 1.06, "
        "MCell or an apgcode"
    )
