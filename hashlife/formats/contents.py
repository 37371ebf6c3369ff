"""What a pattern file holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .._core.tree import Tree
from .._errors import FormatError
from .._numbers import from_limited_digits
from .._rules import Rule
from .._rules.rule import split_overlay
from .limits import MAX_COMMENT_LINE, MAX_COMMENTS, too_many_comments

LIFE = Rule("B3/S23")

_OVERLAY_STATES = {None: 2, "History": 7, "Super": 26}
_LONGEST_LINE = 2000  # past 10,000 bytes, Golly takes the rest of a comment for cells


@dataclass(frozen=True)
class Contents:
    tree: Tree
    rule: Rule
    generation: int
    name: str
    comments: tuple[str, ...]

    def comment_lines(self, name_tag: str, comment_tag: str) -> Iterator[str]:
        """The name and the comments as lines to write, with nothing in them that would end one."""
        if sum(map(len, self.comments)) + len(self.comments) + len(self.name) > MAX_COMMENTS:
            raise too_many_comments()
        texts = [(name_tag, re.sub(r"[\r\n]+", " ", self.name))] if self.name else []
        for comment in self.comments:
            texts += [(comment_tag, line) for line in re.split(r"\r\n|\r|\n", comment)]
        for tag, text in texts:
            for start in range(0, len(text) or 1, _LONGEST_LINE):
                part = text[start : start + _LONGEST_LINE].replace("\0", " ")
                yield f"{comment_tag if start else tag} {part}".rstrip() + "\n"


@dataclass
class Notes:
    """All but the cells, as a parser gathers it."""

    rule: Rule = LIFE
    generation: int = 0
    name: str = ""
    comments: list[str] = field(default_factory=list)
    overlay: str | None = None  # "History" or "Super", if the file's rule is one of those
    states_seen: set[int] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    _comment_size: int = 0

    @property
    def states(self) -> int:
        """How many states the file's cells may have."""
        return _OVERLAY_STATES[self.overlay]

    def set_rule(self, text: str) -> None:
        spelling, self.overlay = split_overlay(text.strip())
        self.rule = Rule(spelling)

    def set_generation(self, text: str) -> None:
        self.generation = from_limited_digits(re.sub(r",(?=[0-9]{3})|,$", "", text.strip()))
        if self.generation < 0:
            raise FormatError("the generation is negative; generations count up from 0")

    def add_comment(self, text: str) -> None:
        """Keep what follows a comment's tag. A first comment of "Name: ..." is the name."""
        text = (text[1:] if text[:1].isspace() else text).rstrip()
        self._comment_size += len(text) + 1
        if self._comment_size > MAX_COMMENTS or len(text) >= MAX_COMMENT_LINE:
            raise too_many_comments()
        if text.startswith("Name:") and not self.name and not self.comments:
            self.name = text.removeprefix("Name:").strip()
        elif text or self.comments:
            self.comments.append(text)

    def add_tagged(self, line: str) -> None:
        """Keep a line such as "#N name", "#O author" or "#C comment"."""
        tag, text = (line[1], line[2:]) if line[2:3].isspace() or len(line) == 2 else ("", line[1:])
        if tag == "N" and not self.name:
            self.name = text.strip()
        elif tag == "O" and text.strip():
            self.add_comment(f"Author: {text.strip()}")
        else:
            self.add_comment(text if tag in ("C", "c", "D", "N", "O") else line[1:])

    def unexpected_state(self, state: int | None = None) -> str:
        cell = (
            f"a cell has state {state}" if state else f"a cell's state is above {self.states - 1}"
        )
        rule = f"a {self.overlay} rule" if self.overlay else f"rule {self.rule}"
        return f"{cell}, but {rule} has {self.states} states; check the file's rule"

    def finish(self, tree: Tree) -> Contents:
        if self.overlay:
            self.warnings.append(self._what_was_dropped())
        while self.comments and not self.comments[-1]:
            self.comments.pop()
        return Contents(tree, self.rule, self.generation, self.name, tuple(self.comments))

    def _what_was_dropped(self) -> str:
        extra = sorted(self.states_seen - {0, 1})
        message = f"opened with two states under {self.rule}, and dropped {self.overlay}'s marks"
        if extra:
            message += f" (state {', '.join(map(str, extra))}): odd states live, even ones are dead"
        if extra and extra[-1] >= 6:
            message += ". States from 6 up act on other cells, so it may evolve differently"
        return message
