"""The rulings in cases/, each a record with the part of its answer that it fixes."""

import json
from pathlib import Path

import pytest

from engine.options import PRESETS, Options
from engine.records import replay
from engine.rules import CATALOGUE
from tests.engine import referee, test_forfeits, test_match, test_options, test_scoring
from tests.engine.answers import comparable

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
# What these options do never shows in the answer to a record.
TESTED_ELSEWHERE = {
    "max_players": test_options.test_max_players_fits_the_table,
    "decree_limit": test_options.test_decree_limit_runs_from_none_to_ten,
    "target_points": test_match.test_match_ends_at_target_points,
    "rounds": test_match.test_match_ends_after_its_rounds,
    "reseat": test_match.test_reseat_puts_players_in_finishing_order,
    "even_deal": test_match.test_even_deal_sets_the_leftover_cards_aside,
    "titles": test_scoring.test_titles_go_with_places,
    "pass_forfeit": test_forfeits.test_pass_forfeit_charges_each_pass,
}


def engine_replay(record):
    return replay(json.dumps(record))


def fixed_part(case, answer):
    return comparable({key: answer[key] for key in case["expect"] if key in answer})


@pytest.mark.parametrize("judge", [engine_replay, referee.replay], ids=["engine", "referee"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, judge):
    answer = judge(case)
    assert fixed_part(case, answer) == comparable(case["expect"]), answer


def turns_on(case, key):
    """Whether the case sets the option, and would fail with its default."""
    default = Options()[key]
    if case.get("options", {}).get(key, PRESETS[case["preset"]][key]) == default:
        return False
    without = {**case, "options": {**case.get("options", {}), key: default}}
    return fixed_part(case, engine_replay(without)) != comparable(case["expect"])


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_rule_has_a_case_or_a_named_test(key):
    if key in TESTED_ELSEWHERE:
        assert key in TESTED_ELSEWHERE[key].__name__
    else:
        assert any(turns_on(case, key) for case in CASES), f"add a case for {key} to cases/rulings.jsonl"
