"""NOT, AND and OR gates, made of glider guns and eaters.

A stream of gliders means true, and no stream means false. One fact does all the work: two streams
that cross at the right moment wipe each other out.

    python examples/logic_gates.py FOLDER       writes the three gates there
"""

import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import hashlife
from hashlife import Pattern, Rect

GUN = hashlife.load("gosper-glider-gun")  # fires down and to the right
EATER = hashlife.load("eater-1")  # without its tip, cell (0, 0), it dies away
BLOCK = hashlife.load("block")
LETTERS = {"A": ".O.\nO.O\nOOO\nO.O\nO.O", "B": "OO.\nO.O\nOO.\nO.O\nOO."}


class Gate(NamedTuple):
    pattern: Pattern  # with every input off
    switches: dict[str, tuple[int, int]]  # the cell to rub out, to turn each input on
    output: Rect  # where the output stream passes

    def run(self, **inputs: bool) -> bool:
        """Set the switches, let the gliders fly, and see whether any come out."""
        switched = self.pattern - Pattern(self.switches[name] for name in inputs if inputs[name])
        return bool(switched.advance(600).crop(self.output))


# Parts are placed along the stream of GUN, and then moved into position together with it.


def along_stream(distance: int) -> tuple[int, int]:
    return 29 + distance, 15 + distance


def eater(distance: int) -> Pattern:
    return EATER.shift(*along_stream(distance))


def detector(distance: int) -> Pattern:
    """A square that always holds some of the stream, if the stream gets that far."""
    return Pattern([along_stream(distance), along_stream(distance + 15)])


def facing_left(part: Pattern, x: int) -> Pattern:
    """Mirror a part. If `x` is even, its stream then cancels that of any gun on an even column."""
    return part.flip_x().shift(x, 1)


def label(letter: str) -> Pattern:
    """A letter in blocks, which are far enough apart to leave each other alone."""
    writing = Pattern()
    for x, y in hashlife.loads(LETTERS[letter]).cells():
        writing |= BLOCK.shift(4 * x, 4 * y)
    return writing


def gate(name: str, about: str, parts: Pattern, inputs: dict[str, int], output: Pattern) -> Gate:
    """Add the inputs to `parts`: at each column given, a labelled gun with an eater in its way."""
    switches = {}
    for letter, column in inputs.items():
        parts |= (GUN | eater(2) | label(letter).shift(13, -26)).shift(column, 0)
        x, y = along_stream(2)
        switches[letter] = (x + column, y)
    where = " and ".join(f"{cell} for {letter}" for letter, cell in switches.items())
    description = (
        f"{about} An input is a lettered gun, held off by the eater just below it. To switch it "
        f"on, rub out that eater's top-left cell before you run: {where}."
    )
    assert output.bounds
    pattern = parts.replace(name=name, comments=textwrap.wrap(description, 67))
    return Gate(pattern, switches, output.bounds)


def not_gate() -> Gate:
    #   A   gun
    #    \ /
    #     x
    #    /
    #  out
    return gate(
        "NOT gate",
        "Gliders leave at the lower left unless the stream from A shoots them down.",
        facing_left(GUN, 100),
        {"A": 0},
        facing_left(detector(40), 100),
    )


def and_gate() -> Gate:
    #   A   B   gun
    #    \   \ /
    #     \   x
    #      \ /
    #       x
    #      / \
    #  eater  out
    return gate(
        "AND gate",
        "The gliders from A leave at the lower right only if those from B stop the third gun.",
        facing_left(GUN | eater(60), 150),
        {"A": 0, "B": 50},
        detector(70),
    )


def or_gate() -> Gate:
    #  gun  A   B   gun
    #    \   \   \ /
    #     \   \   x
    #      \   \ /
    #       \   x
    #        \ / \
    #         x   eater
    #          \
    #          out
    return gate(
        "OR gate",
        "The left gun's gliders leave at the lower right if A or B stops the right gun.",
        GUN | eater(60).shift(50, 0) | facing_left(GUN, 200),
        {"A": 50, "B": 100},
        detector(90),
    )


GATES = {"not-gate": not_gate, "and-gate": and_gate, "or-gate": or_gate}

if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
    for name, build in GATES.items():
        build().pattern.save(folder / f"{name}.rle")
