"""Outside the catalogue and its texts, the bot asks about rules and names none."""

import ast
from pathlib import Path

import pytest

from bot.text.rule_texts import RULE_TEXTS
from engine.options import Options, choices
from engine.rules import CATALOGUE, rules_in

ROOT = Path(__file__).parents[1]
TEXTS = ("bot/text/rule_texts.py", "bot/text/decrees.py", "bot/text/powers.py")
# The self-test turns rules on by name, to make the largest screens.
SAMPLES = ("cogs/core/samples.py", "cogs/house_rules/samples.py")
# Facts about any table, whatever is played at it. They may be read as attributes.
STRUCTURAL = {
    "max_players",
    "rounds",
    "target_points",
    "points",
    "titles",
    "decree_limit",
    "jokers",
    "powers",
}
# Also the names of columns and of fields in files. They count only where something is compared with them.
ORDINARY_WORDS = {"rounds", "points"}
# What the engine has worked out, such as `board.revolution`, is no option even where it shares a name.
ENGINE_STATE = ("board", "rules", "shapes")


def named_rules(source):
    for parent in ast.walk(ast.parse(source)):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.Attribute) and node.attr in CATALOGUE.keys() - STRUCTURAL:
                if not ast.unparse(node.value).endswith(ENGINE_STATE):
                    yield node.attr
            elif isinstance(node, ast.Constant) and node.value in CATALOGUE:
                translated = isinstance(parent, ast.Call) and ast.unparse(parent.func) in ("_", "N_")
                compared = isinstance(parent, ast.Compare | ast.MatchValue)
                if not translated and (compared or node.value not in ORDINARY_WORDS):
                    yield node.value


def test_no_code_of_the_bot_names_a_rule():
    paths = [path for folder in ("bot", "cogs") for path in (ROOT / folder).rglob("*.py")]
    found = {
        path.relative_to(ROOT).as_posix(): keys
        for path in paths
        if (keys := list(named_rules(path.read_text(encoding="utf-8"))))
    }
    assert found.keys() == {*TEXTS, *SAMPLES}, {
        path: keys for path, keys in found.items() if path not in TEXTS
    }


@pytest.mark.parametrize("source", ["table.options.eight_kill", "rule in ('social',)", "key == 'points'"])
def test_the_scan_sees_each_way_to_name_a_rule(source):
    assert list(named_rules(source))


@pytest.mark.parametrize("key", CATALOGUE)
def test_a_rule_has_the_texts_that_its_stages_need(key):
    rule, text = CATALOGUE[key], RULE_TEXTS[key]
    variants = [Options().changed({key: value}) for value in choices(key)]
    locks = rule.lock or any(on.lock for options in variants for on in rules_in(options) if on.key == key)
    assert bool(locks) == all(text.lock)
    assert bool(rule.list_of) == bool(text.list_form)
