"""The families of rule strings. Each parser gives a canonical spelling and a truth table.

An error's message continues a sentence that begins "rule such-and-such".
"""

import base64
import re

from .._errors import RuleError
from .hensel import letter_of, letters_for
from .tables import CENTRE, HEXAGONAL, MOORE, NE, NW, SE, SW, VON_NEUMANN, E, N, S, W, tabulate

_TWO_STATES_ONLY = "and only two-state rules are supported"

_NEIGHBOURS = {"": MOORE, "v": VON_NEUMANN, "h": HEXAGONAL}
_COUNTS = r"(?:[0-9]-?[aceijknqrtwyz]*)*+"
_BIRTH_AND_SURVIVAL = [
    re.compile(
        form.format(birth=f"(?P<b>{_COUNTS})", survival=f"(?P<s>{_COUNTS})") + "(?P<n>[vh]?)"
    )
    for form in (
        r"b{birth}[/_\\,]?s?{survival}",
        r"s{survival}[/_\\,]?b?{birth}",
        "{birth}/s{survival}",
        "{survival}[/_]b?{birth}",
    )
]

# By the length of a MAP string, the cells that index it, most significant first. The hexagonal
# order is that of Golly's two-state algorithms.
_MAP_ORDERS = {
    86: (NW, N, NE, W, CENTRE, E, SW, S, SE),
    22: (S, SE, W, CENTRE, E, NW, N),
    6: (N, W, CENTRE, E, S),
}

Conditions = dict[
    int, set[str]
]  # for each count of neighbours, the letters of the shapes that count


def parse_family(text: str) -> tuple[str, int]:
    """Read a rule without spaces or a board."""
    lower = text.lower()
    if lower.startswith("map"):
        return _parse_map(text[3:])
    if match := re.fullmatch(r"w([0-9]{1,3})", lower):
        return _parse_wolfram(int(match[1]))
    if re.match(r"r[0-9]+,c[0-9]+|r[0-9]+b[0-9]+t|([0-9]+,){4}[0-9]+$", lower):
        raise RuleError("is a Larger than Life rule, and only 3×3 neighbourhoods are supported")
    if match := re.fullmatch(r"([^/]*/[^/]*)/[cg]?([0-9]+)([vh]?)", lower):
        _require_two_states(match[2])
        lower = match[1] + match[3]
    elif match := re.fullmatch(r"g([0-9]+)(b.*)", lower):
        _require_two_states(match[1])
        lower = match[2]
    for form in _BIRTH_AND_SURVIVAL:
        if match := form.fullmatch(lower):
            return _parse_counts(match["b"], match["s"], match["n"])
    raise RuleError(
        "is unknown: write it like B36/S23, or use a name such as HighLife "
        "(multi-state rules and rule tables are not supported)"
    )


def _require_two_states(states: str) -> None:
    if states != "2":
        raise RuleError(f"is a Generations rule with {states[:9]} states, {_TWO_STATES_ONLY}")


def _parse_counts(birth: str, survival: str, suffix: str) -> tuple[str, int]:
    neighbours = _NEIGHBOURS[suffix]
    born, survives = _parse_conditions(birth, neighbours), _parse_conditions(survival, neighbours)

    def next_state(cells: int) -> bool:
        live = cells & neighbours
        return letter_of(live) in (survives if cells & CENTRE else born).get(live.bit_count(), ())

    return f"B{_spell(born)}/S{_spell(survives)}{suffix.upper()}", tabulate(next_state)


def _parse_conditions(text: str, neighbours: int) -> Conditions:
    conditions: Conditions = {}
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", text):
        count, most = int(digit), neighbours.bit_count()
        if count > most:
            raise RuleError(f"has the neighbour count {count}, and a cell has {most} neighbours")
        if letters and neighbours != MOORE:
            raise RuleError("has letters, which go with neither V nor H; use a MAP rule")
        shapes = letters_for(count)
        if unknown := set(letters) - shapes:
            known = f"the letters {''.join(sorted(shapes))}" if count % 8 else "no letters"
            raise RuleError(f"has the unknown shape {count}{min(unknown)}: {count} takes {known}")
        chosen = set(letters) if letters and not minus else shapes - set(letters)
        conditions.setdefault(count, set()).update(chosen)
    return conditions


def _spell(conditions: Conditions) -> str:
    parts = []
    for count, letters in sorted(conditions.items()):
        plain = "".join(sorted(letters))
        missing = "".join(sorted(letters_for(count) - letters))
        if letters:
            parts.append(f"{count}{min(plain, '-' + missing, key=len) if missing else ''}")
    return "".join(parts)


def _parse_map(code: str) -> tuple[str, int]:
    if match := re.fullmatch(r"(.{86}|.{22}|.{6})(?:==)?/([0-9]{1,3})", code):
        _require_two_states(match[2])
        code = match[1]
    code = code.removesuffix("==")
    if len(code) not in _MAP_ORDERS or not re.fullmatch(r"[A-Za-z0-9+/]+", code):
        raise RuleError("is not a MAP rule, which has 86, 22 or 6 base64 characters after MAP")
    states = "".join(f"{byte:08b}" for byte in base64.b64decode(code + "=="))
    order = _MAP_ORDERS[len(code)]
    return "MAP" + code, tabulate(lambda cells: states[_index(cells, order)] == "1")


def _parse_wolfram(number: int) -> tuple[str, int]:
    """A one-dimensional rule, whose every generation is drawn below the last."""
    if number % 2 or number > 254:
        raise RuleError("is not supported: Wolfram's rules need an even number up to 254")
    return f"W{number}", tabulate(
        lambda cells: cells & CENTRE or number >> _index(cells, (NW, N, NE)) & 1
    )


def _index(cells: int, order: tuple[int, ...]) -> int:
    """The states of the cells in `order`, read as a binary number."""
    return sum(1 << place for place, cell in enumerate(reversed(order)) if cells & cell)
