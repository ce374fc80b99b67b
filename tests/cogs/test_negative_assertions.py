"""`assert "words" not in screen` must not start to pass merely because the words were changed.

So the words must be a whole string of the product's, or part of at most three. Or else the same test file
must use them elsewhere: as its own input, or in an assertion that they are shown.
"""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
MOST_SOURCES = 3
NOT_OURS = {"40060", "simcord_interaction"}
"""Discord's error code and SimCord's token, which no rewording can change."""


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def strings(tree):
    """The string literals, without docstrings."""
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [node for node in constants if isinstance(node.value, str) and node not in docstrings]


def denied(node, negated=False):
    """The literals that an expression says are absent."""
    negated ^= isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    is_literal = isinstance(node, ast.Compare) and isinstance(node.left, ast.Constant)
    if is_literal and isinstance(node.ops[0], ast.In if negated else ast.NotIn):
        yield node.left
    for child in ast.iter_child_nodes(node):
        yield from denied(child, negated)


def unfounded(tree, wording):
    asserts = (node for node in ast.walk(tree) if isinstance(node, ast.Assert))
    absent = {literal for node in asserts for literal in denied(node.test)}
    literals = strings(tree)
    used = [node.value for node in literals if node not in absent]
    return [
        (node.lineno, node.value)
        for node in literals
        if node in absent
        and node.value not in wording | NOT_OURS
        and not any(node.value in other for other in used)
        and not 0 < sum(node.value in source for source in wording) <= MOST_SOURCES
    ]


def test_wording_that_is_said_to_be_absent_could_be_present():
    sources = (path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py"))
    wording = {node.value for path in sources for node in strings(parsed(path))}
    found = [
        f"{path.relative_to(ROOT)}:{line}: {words!r}"
        for path in sorted((ROOT / "tests" / "cogs").rglob("*.py"))
        for line, words in unfounded(parsed(path), wording)
    ]
    assert not found, "Use today's exact words, or assert elsewhere that they show:\n" + "\n".join(found)


def test_the_check_notices_rewording():
    for test in ('assert "Paused" not in seen', 'assert not any("Paused" in seen for seen in screens)'):
        assert unfounded(ast.parse(test), {"Paused: tap to refresh"}) == []
        assert unfounded(ast.parse(test), {"On hold: tap to refresh"}) == [(1, "Paused")]
        assert unfounded(ast.parse(test), {f"Paused {n}" for n in range(9)}) == [(1, "Paused")]
        assert unfounded(ast.parse(f'{test}\nassert "Paused" in later'), set()) == []
