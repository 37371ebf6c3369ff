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


def compare(pattern: hashlife.Pattern, lifetree: Any) -> tuple[bool, str]:
    """Whether the two agree, and on what."""
    twin = lifetree.pattern(pattern.replace(name="", comments=()).dumps())
    theirs = twin.oscar(maxexp=12, eventual_oscillator=False, verbose=False, allow_guns=False)
    ours = hashlife.identify(pattern, LONGEST_PERIOD)
    if ours.kind not in PERIODIC and not theirs:
        return True, "does not repeat"
    if theirs != {"period": ours.period, "displacement": ours.displacement}:
        return False, f"{ours} But lifelib finds {theirs}"

    if ours.apgcode is None:
        return True, f"{ours.kind}, too big for an apgcode"
    if ours.apgcode != twin.apgcode:
        return False, f"{ours.apgcode}, but lifelib has {twin.apgcode}"
    return True, ours.kind


def main(folder: Path) -> None:
    lifetree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=1000)
    tally: Counter[str] = Counter()
    for path in sorted(folder.rglob("*.rle")):
        pattern = hashlife.load(path)
        if pattern and pattern.rule == "B3/S23":
            agreed, about = compare(pattern, lifetree)
            tally[f"agree: {about}" if agreed else "differ"] += 1
            if not agreed or "too big" in about:
                print(f"{path.name}: {about}", flush=True)
    for outcome, count in sorted(tally.items()):
        print(count, outcome)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
