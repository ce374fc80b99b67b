"""The docs agree with the code."""

from docs import rule_book


def test_the_rule_book_is_generated_from_the_catalogue():
    assert rule_book.BOOK.read_text(encoding="utf-8") == rule_book.up_to_date(), (
        "run: python -m docs.rule_book"
    )
