"""The names by which well-known rules go."""

import re

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Day & Night": "B3678/S34678",
    "Seeds": "B2/S",
    "Life without Death": "B3/S012345678",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "AntiLife": "B0123478/S01234678",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "Diamoeba": "B35678/S5678",
    "DotLife": "B3/S023",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Flock": "B3/S12",
    "Fredkin": "B1357/S02468",
    "Gnarl": "B1/S1",
    "HoneyLife": "B38/S238",
    "Just Friends": "B2-a/S12",
    "Live Free or Die": "B2/S0",
    "Long Life": "B345/S5",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Morley": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Pseudo Life": "B357/S238",
    "Replicator": "B1357/S1357",
    "Serviettes": "B234/S",
    "Stains": "B3678/S235678",
    "tlife": "B3/S2-i34q",
    "Vote": "B5678/S45678",
    "Walled Cities": "B45678/S2345",
}
_OTHER_NAMES = {
    "Conway": "Life",
    "Conway's Life": "Life",
    "Game of Life": "Life",
    "Conway's Game of Life": "Life",
    "Day and Night": "Day & Night",
    "Move": "Morley",
    "Persian Rug": "Serviettes",
}


def _key(name: str) -> str:
    return re.sub(r"[-\s_&'’]", "", name.lower().replace("×", "x"))


_BY_KEY = {_key(name): spelling for name, spelling in NAMED_RULES.items()}
_BY_KEY |= {_key(other): NAMED_RULES[name] for other, name in _OTHER_NAMES.items()}


def spelling_of(name: str) -> str | None:
    """The rule of that name, whatever its case, spaces and punctuation."""
    return _BY_KEY.get(_key(name))
