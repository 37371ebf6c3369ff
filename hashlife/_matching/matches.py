"""`Matches`: the copies of a target in a pattern, held as a tree of corners for each form."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from .._core.cells import Cells
from .._core.objects.ranks import cell_after, each_cell, first_cell
from .._core.objects.room import TREE_BYTES, Room
from .._core.objects.stamps import stamp
from .._core.tree import Tree
from .._editing.placing import even_cells, near_origin, oriented
from .._editing.states import from_layers, in_state, layers_of
from .._errors import ArgumentError
from .._geometry import IDENTITY, Orientation, Rect
from .._periods.cycles import phases_of
from .._rules import Rule
from .._util.arguments import count, instance
from .lazy import LazyResult
from .searches import corners_of_forms
from .unfolding import on_board

if TYPE_CHECKING:
    from .._pattern import Pattern


@dataclass(frozen=True, slots=True)
class Match:
    """One copy of a target, with the `x` and `y` of its bounds and its own `pattern`.

    It is the target, advanced by `phase`, then turned by `orientation`, and then shifted.

    >>> [match] = load("glider").advance(2).find(load("glider"), phases=True, orientations=False)
    >>> match.phase
    2
    """

    x: int
    y: int
    orientation: Orientation
    phase: int
    pattern: Pattern


class _Found(NamedTuple):
    phase: int
    orientation: Orientation
    to_origin: tuple[int, int]  # the shift that took the oriented phase to `form`
    form: Cells
    corners: Tree


def _forms(
    phases: list[Cells], ways: Sequence[Orientation], rule: Rule, room: Room
) -> dict[Cells, list[tuple[int, Orientation, Rect]]]:
    """For each distinct form, the first step and orientation that give it, and its bounds then.

    On triangles a form may have two of those, one for each way up.
    """
    forms: dict[Cells, list[tuple[int, Orientation, Rect]]] = {}
    seen = set[Cells]()
    for step, phase in enumerate(phases):
        if step and near_origin(phase, rule) in seen:  # then so are all its orientations
            continue
        for way in ways:
            turned = oriented(phase, way)
            if (form := near_origin(turned, rule)) not in seen and (box := turned.bounds):
                room.take(2 * TREE_BYTES)
                seen.add(form)
                forms.setdefault(form.at_origin(), []).append((step, way, box))
    return forms


def _same_way_up(corners: Tree, box: Rect, rule: Rule) -> Tree:
    """The corners to which cells with these bounds on the plane can move and keep their future."""
    if not (rule.is_triangular and corners.bounds):
        return corners
    even = even_cells(corners.bounds)
    return corners - even if (box.x + box.y + rule.shift_to_plane) % 2 else corners & even


class Matches(LazyResult):
    """The copies of a target, in reading order, each made when it is asked for. See `Pattern.find`.

    >>> load("gosper-glider-gun").find(load("block")).count
    2
    """

    def __init__(
        self, pattern: Pattern, target: Cells, orientations: bool, phases: bool, margin: int
    ) -> None:
        super().__init__(pattern)
        rule, margin = pattern.rule, count(margin, "the margin")
        if not target:
            raise ArgumentError("the target has no live cells, so it would be found everywhere")
        ways = rule.orientations if instance(orientations, bool, "orientations") else [IDENTITY]
        shapes = [target]
        if instance(phases, bool, "phases"):
            each_phase = phases_of(self._alone(target), "phases=True", "the target")
            shapes = [phase._tree for phase in each_phase[:: rule.background_period]]
        self._found: list[_Found] = []
        with Room() as room:
            forms = _forms(shapes, ways, rule, room)
            places = corners_of_forms(
                self._cells, list(forms), margin, rule.is_hexagonal, self._board, room
            )
            for (form, sources), anywhere in zip(forms.items(), places, strict=True):
                for step, way, box in sources:
                    if corners := _same_way_up(anywhere, box, rule):
                        phase = step * rule.background_period
                        self._found.append(_Found(phase, way, (-box.x, -box.y), form, corners))
        self._found.sort(key=lambda found: found.phase)
        self.count = sum(found.corners.population for found in self._found)

    @property
    def pattern(self) -> Pattern:
        """The cells of all the matches.

        >>> load("gosper-glider-gun").find(load("block")).pattern.population
        8
        """
        return self._with_states(self._matched())

    def __iter__(self) -> Iterator[Match]:
        def corners(n: int) -> Iterator[tuple[int, int, int]]:
            return ((y, x, n) for x, y in each_cell(self._found[n].corners, len(self._found)))

        for y, x, n in heapq.merge(*map(corners, range(len(self._found)))):
            yield self._match(n, x, y)

    def after(self, x: int, y: int) -> Match | None:
        """The match whose corner comes next in reading order, or else the first, if there is any.

        >>> load("gosper-glider-gun").find(load("block")).after(34, 2).x
        0
        """
        trees = [found.corners for found in self._found]
        later = [(c[1], c[0], n) for n, tree in enumerate(trees) if (c := cell_after(tree, x, y))]
        places = later or [(*first_cell(tree)[::-1], n) for n, tree in enumerate(trees)]
        if not places:
            return None
        y, x, n = min(places)
        return self._match(n, x, y)

    def _replaced_by(self, new: Cells) -> Cells:
        added, later = dict[int, Tree](), self._alone(new)
        for phase, orientation, to_origin, _, corners in self._found:  # in order of phase
            later = later.advance(self._whole.generation + phase - later.generation)
            form = oriented(later._tree, orientation).shift(*to_origin)
            for state, layer in layers_of(form).items():
                copies = on_board(stamp(corners, layer), self._board)
                added[state] = added.get(state, Tree.empty()) | copies
        cells = self._cells
        return from_layers(added, like=cells) | cells - in_state(self._matched(), 1, like=cells)

    def _alone(self, cells: Cells) -> Pattern:
        """On the unbounded plane, at this pattern's generation."""
        whole = self._whole
        return whole._of(cells, whole.rule.with_board(None), whole.generation, "", ())

    def _match(self, n: int, x: int, y: int) -> Match:
        phase, orientation, _, form, _ = self._found[n]
        return Match(
            x, y, orientation, phase, self._whole._with(on_board(form.shift(x, y), self._board))
        )

    def _matched(self) -> Tree:
        copies = (stamp(found.corners, found.form.occupied) for found in self._found)
        return on_board(reduce(or_, copies, Tree.empty()), self._board)
