"""This module draws the self-test's own screens. They are for the host, and are in English."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import replace

import discord

from bot.text.escaping import escaped
from bot.text.phrases import lines, small
from cogs.core.components import (
    MOST_TEXT,
    Colour,
    Component,
    Screen,
    Style,
    button,
    controls_in,
    pages,
    panel,
    plain_message,
    row,
    text,
    unboxed,
)
from cogs.core.forms import LONGEST_FIELD, Field, form
from cogs.self_test import ids
from cogs.self_test.checks import ABOUT, Check
from cogs.self_test.report import Report, Verdict

_HEADING = "### Self-test"


def self_test_screen(last: Report | None) -> Screen:
    wording = lines(
        _HEADING,
        "I try my screens on Discord with made-up cards, and tell you what works. "
        "It takes about a minute and four presses.",
        small("Others here will see a few test messages come and go, and an empty thread."),
        small(f"Last run <t:{last.began_at}:R>: {last.summary}.") if last else "",
    )
    begin = button("Begin", ids.begin_self_test(), Style.BLUE)
    return panel(
        Colour.FELT,
        text(wording),
        row(begin, button("Last report", ids.self_test_report()) if last else None),
    )


def step_screen(number: int, told: str, onward: Component | None = None) -> Screen:
    return panel(Colour.TURN, text(lines(f"{_HEADING} · step {number} of 3", told)), row(onward))


def last_step_screen(*, with_form: bool) -> Screen:
    if with_form:
        told = "Open the form and submit it empty, to get your report."
        return step_screen(3, told, button("Open the form", ids.self_test_form(), Style.BLUE))
    told = "The form did not open, so we go on without it."
    return step_screen(3, told, button("Show the report", ids.finish_self_test(), Style.BLUE))


def sample_form() -> discord.ui.Modal:
    """Build the bot's largest kind of form, with nothing that has to be filled in."""
    field = Field("Text", "Leave both empty.", longest=LONGEST_FIELD, required=False, several_lines=True)
    modal = form(ids.finish_self_test(), "Self-test", field, upload="File")
    for item in modal.walk_children():
        if isinstance(item, discord.ui.FileUpload):
            item.required, item.min_values = False, 0
    return modal


def public_press_screen(user_id: int) -> Screen:
    press = button("Press me", ids.self_test_press(), Style.BLUE)
    return plain_message(f"<@{user_id}> Self-test: this message goes when you press it.", press)


def report_screen(report: Report) -> Screen:
    failed, untried = report.having(Verdict.FAILED), defaultdict[str, int](int)
    for check in report.having(Verdict.UNTRIED):
        untried[report.results[check].seen] += 1
    waits = Check.TOKEN_LIFETIME in report.having(Verdict.WAITING)
    first, *more = pages(_failure(report, check) for check in failed) if failed else [""]
    passed = [small(f"✓ {ABOUT[check].claim}") for check in report.having(Verdict.PASSED)]
    unfailed = "Nothing failed, but not all was tried" if untried else "✅ Nothing failed"
    wording = lines(
        "### " + ("❌ Something needs a look" if failed else unfailed),
        f"{report.summary}, in {report.place}.",
        first,
        "The saved report has the other failures." if more else "",
        *(f"{count} not tried: {why}" for why, count in untried.items()),
        small("The last check takes 15 minutes. You need not wait.") if waits else "",
        *([] if failed else passed),
    )
    return panel(
        Colour.REVOLUTION if failed else Colour.FELT,
        text(wording[:MOST_TEXT]),
        row(button("Save report", ids.save_self_test(), Style.BLUE if failed else Style.GREY)),
    )


def _failure(report: Report, check: Check) -> str:
    about, seen = ABOUT[check], escaped(report.results[check].seen[:200])
    return "\n" + lines(f"**Failed: {about.claim}**", small(seen), f"{about.affects} {about.advice}")


def as_sample(screen: Screen) -> Screen:
    """Make a screen fit to replace another in one message, which can never go back to ordinary text."""
    return disabled(unboxed(text(screen.content), *screen.components) if screen.content else screen)


def disabled(screen: Screen) -> Screen:
    """Return a screen whose buttons and menus keep their ids, but cannot be used."""
    components = deepcopy(screen.components)
    for control in controls_in(components):
        control["disabled"] = True
    return replace(screen, components=components)
