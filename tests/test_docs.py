"""The docs agree with the code."""

import re

from tools import rule_book


def test_the_rule_book_is_generated_from_the_catalogue():
    assert rule_book.BOOK.read_text(encoding="utf-8") == rule_book.up_to_date(), (
        "run: python -m tools.rule_book"
    )


def test_every_link_leads_to_a_file():
    root = rule_book.BOOK.parents[1]
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
