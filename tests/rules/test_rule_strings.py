"""Every spelling of a rule gives Golly's canonical one, or a refusal that names it."""

import copy
import pickle

import pytest

from hashlife import Rule, RuleError
from hashlife._rules import NAMED_RULES, Board

SPELLINGS = {
    "B36/S23": [
        "b36/s23",
        "B63/S332",
        "S23/B36",
        "23/36",
        "b36s23",
        "s23b36",
        "B36 / S23",
        "B36/23",
        "HighLife",
        "high life",
        "23/36/2",
        "B36/S23/C2",
        "B36/S23:T0,0",
    ],
    "B3/S23": ["Life", "Conway", "Conway’s Life", "B3aceijknqry/S23"],
    "B2/S": ["/2", "B2", "Seeds"],
    "B/S23": ["S23", "23/"],
    "B3678/S34678": ["Day & Night", "day and night", "DayNight"],
    "B2/S34H": ["b2/s34h", "34/2H", "b2s34h"],
    "B13/S012V": ["B13/S012v"],
    "B2-a3/S12-i4tz": ["B2nkiec3/S12-i4ZT", "B2-a3_S12-i4tz"],
    "B2ace/S": ["B2-ikn/S"],
    "B4aceikn/S": ["B4-jqrtwyz/S"],
    "B3/S23:T16,7": ["b3/s23:t16,7", "Life:T16, 7"],
    "B3/S23:P9,9": ["B3/S23:p9"],
    "MAPgAAAAA": ["MAPgAAAAA=="],
    "W22": ["w22"],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_every_spelling_becomes_the_canonical_one(canonical):
    assert {Rule(text) for text in [canonical, *SPELLINGS[canonical]]} == {canonical}


def test_the_presets_are_spelt_canonically():
    assert {name: Rule(name) for name in NAMED_RULES} == NAMED_RULES


def test_a_rule_knows_its_board_and_keeps_it_when_copied():
    rule = Rule("Life:T0,68")
    assert rule.board == Board(0, 68, wraps=True)
    assert pickle.loads(pickle.dumps(rule)).board == copy.deepcopy(rule).board == rule.board
    assert Rule("Life:P3,4").board == Board(3, 4, wraps=False)
    assert Rule("Life").board is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("345/2/4", "Generations rule with 4 states"),
        ("B2/S/C3", "Generations rule with 3 states"),
        ("g4b2s345", "Generations rule with 4 states"),
        ("MAPgAAAAA/3", "Generations rule with 3 states"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("LifeHistory", "multi-state History"),
        ("B36/S23Super", "multi-state Super"),
        ("StateInvestigator", "multi-state Investigator"),
        ("WireWorld", "WireWorld is unknown"),
        ("B3/S23:K30*,20", "Klein bottle"),
        ("B3/S23:C30,20", "cross-surface"),
        ("B3/S23:S30", "sphere"),
        ("B3/S23:T30+5,20", "shifted torus"),
        ("B3/S23:Q20,20", "unknown grid suffix"),
        ("B39/S23", "count 9"),
        ("B5/S23V", "count 5, and a cell has 4"),
        ("B7/S23H", "count 7, and a cell has 6"),
        ("B2q/S", "shape 2q"),
        ("B2a/SH", "neither V nor H"),
        ("MAPabc", "86, 22 or 6"),
        ("W31", "even"),
        ("23", "unknown"),
        ("", "unknown"),
        (None, "a string"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule(text)
