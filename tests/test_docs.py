"""The docs agree with the code."""

import re

from tools import rule_book

ROOT = rule_book.BOOK.parents[1]
PAGES = {page: page.read_text(encoding="utf-8") for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def test_the_rule_book_is_generated_from_the_catalogue():
    assert rule_book.BOOK.read_text(encoding="utf-8") == rule_book.up_to_date(), (
        "run: python -m tools.rule_book"
    )


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", PAGES[page.resolve()])
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_to_a_file_and_its_heading():
    for page, text in PAGES.items():
        for name, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {name}#{anchor}"


def test_every_page_is_in_the_readme_and_every_picture_is_shown():
    for page in ROOT.glob("docs/*.md"):
        assert f"(docs/{page.name}" in PAGES[ROOT / "README.md"], page.name
    for picture in ROOT.glob("docs/images/*"):
        assert any(f"images/{picture.name}" in text for text in PAGES.values()), picture.name
