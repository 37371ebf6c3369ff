"""Small files as people save or paste them. cases/expected.json has the right results."""

import json
import warnings
from pathlib import Path

import pytest

import hashlife

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
GOOD = {case["file"]: case for case in EXPECTED if case["ok"]}

# The words in which each refusal names its cause.
CAUSES = {
    "rule_generations.rle": "line 1: .*Generations rule with 4 states",
    "bad_gzip_truncated.rle.gz": "gzip stream ends early",
    "bad_mc_forward_reference.mc": "line 4: .*child that is not yet defined",
    "bad_mc_child_level.mc": "line 6: .*child of the wrong level",
    "bad_mc_leaf_too_wide.mc": "line 3: .*leaf wider",
    "bad_rule_unknown.rle": "line 1: rule MyOwnRule is unknown",
    "bad_rule_digit_9.rle": "line 1: .*neighbour count 9",
    "bad_rule_topology.rle": "line 1: .*unknown grid suffix",
    "bad_state_for_rule.rle": "line 2: a cell has state 2, but rule B3/S23 has 2 states",
    "bad_run_1e30.rle": r"line 2: .*run of 1.00×10\^30",
    "bad_html_page.rle": "HTML page",
    "bad_binary_png.rle": "binary file",
    "bad_prose.txt": "no pattern",
    "bad_zero_bytes.rle": "empty",
    "bad_life106_half_pair.lif": "line 4: .*two numbers",
    "bad_apgcode_no_cells.txt": "apgcode .* holds no cells",
}


@pytest.mark.parametrize("name", GOOD)
def test_a_sound_file_opens_as_its_author_meant(name):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        pattern = hashlife.load(CASES / name)
    found = (pattern.bounds or hashlife.Rect(0, 0, 0, 0))._asdict() | {
        "population": pattern.population,
        "generation": pattern.generation,
        "rule": pattern.rule,
        "population_after_8": pattern.advance(8).population,
    }
    wanted = {key: value for key, value in GOOD[name].items() if key not in ("file", "ok", "note")}
    assert {key: found[key] for key in wanted} == wanted
    assert len(caught) == ("with a warning" in GOOD[name].get("note", ""))


@pytest.mark.parametrize("name", [case["file"] for case in EXPECTED if not case["ok"]])
def test_a_bad_file_is_refused_with_its_name_line_and_cause(name):
    with pytest.raises(hashlife.HashLifeError, match=f"{name}.*{CAUSES[name]}"):
        hashlife.load(CASES / name)
