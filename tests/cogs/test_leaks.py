"""A hand stays with its owner on the paths that ordinary play seldom takes."""

import logging


async def test_an_answer_after_the_first_is_private_too(club):
    """A hand that is slow to come takes this same path."""
    boss = club.member("Boss", manage_guild=True)
    await boss.press_id("undo:999")
    assert [followup.ephemeral for followup in boss.result.followups] == [True]
    assert not club.public


async def test_the_debug_log_holds_no_chosen_card(club, caplog):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["3S 9S", "4S", "5S"])
    for package in ("bot", "cogs"):
        caplog.set_level(logging.DEBUG, package)
    await ann.press_id("choose:1:1:dB:0:0:open")
    assert "Press of choose" in caplog.text
    assert "dB" not in caplog.text
