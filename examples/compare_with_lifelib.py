"""Check `identify` against lifelib, on every Life pattern in a folder that repeats.

    python examples/compare_with_lifelib.py FOLDER

Each RLE file's period, displacement and apgcode are worked out by both. Needs `python-lifelib`.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import lifelib

import hashlife

PERIODIC = ("still life", "oscillator", "spaceship")
LONGEST_PERIOD = 4096

Facts = tuple[int | None, tuple[int, int] | None, str | None]


def ours(pattern: hashlife.Pattern) -> tuple[str, Facts | None]:
    found = hashlife.identify(pattern, LONGEST_PERIOD)
    facts = (found.period, found.displacement, found.apgcode)
    return found.kind, facts if found.kind in PERIODIC else None


def theirs(pattern: Any) -> Facts | None:
    """lifelib's facts, if the pattern repeats from its very first generation."""
    found = pattern.oscar(eventual_oscillator=False, verbose=False, maxexp=12, allow_guns=False)
    return (found["period"], found["displacement"], pattern.apgcode) if found else None


def main(folder: Path) -> None:
    lifetree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=1000)
    tally: Counter[str] = Counter()
    for path in sorted(folder.rglob("*.rle")):
        pattern = hashlife.load(path)
        if not pattern or pattern.rule != "B3/S23":
            continue
        kind, our_facts = ours(pattern)
        their_facts = theirs(lifetree.pattern(pattern.replace(comments=(), name="").dumps()))
        if our_facts != their_facts:
            print(f"{path.name}: {kind} {our_facts}, but lifelib says {their_facts}", flush=True)
            tally["differ"] += 1
        else:
            tally[f"agree: {kind if our_facts else 'not periodic'}"] += 1
    for outcome, count in sorted(tally.items()):
        print(count, outcome)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
