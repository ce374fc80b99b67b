"""A manager edits the list of orders."""

import pytest

from bot.servers.order_list import LONGEST_TASK, MOST_OWN_TASKS
from engine.options import MOST_SEATS
from tests.club import open_club
from tests.cogs.table.teasing import next_round, ranked, restrict_by_age


async def editor(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await boss.press("order_list")
    return boss


async def add(boss, words, kind="ask_for_order:0"):
    await boss.press(kind)
    return await boss.submit(text=words)


async def test_an_edit_reaches_a_running_table_and_is_logged_and_undone(club, snapshot):
    ann, _, _ = await ranked(club)
    hand, boss = ann.hand, await editor(club)
    await boss.pick("standard_orders", "bow")
    assert await add(boss, "Do a dance!") == snapshot
    assert (await ann.press("order")).labels == ["Bow!", "Do a dance!", "Ben"]
    await boss.press("ask_to_delete_order")
    await boss.press("delete_order")
    assert (await ann.press("Do a dance!")).labels == ["Bow!", "Ben"]
    await boss.slash("decrees")
    await boss.press("edit_home")
    assert await boss.press("changes") == snapshot
    await boss.press("undo")
    await club.restart()
    assert "Do a dance!" in (await ann.press("order", hand)).labels


async def test_a_managers_words_stay_text(club):
    members = ann, _, _ = await ranked(club)
    await add(await editor(club), "@everyone <@1> **hop** {x}\n# a.com")
    await ann.press((await ann.press("order")).labels[-2])
    await next_round(members)
    assert "hop" in club.table
    assert not any(live in club.table for live in ("@everyone", "<@1>", "**hop**", "\n# a", "a.com"))


async def test_a_refused_order_can_be_typed_again_from_where_it_was(club):
    boss = await editor(club)
    await add(boss, "Hop!")
    refused = await add(boss, "Hop!")
    assert refused.shows("Hop!")
    await boss.try_again()
    assert (await boss.submit(text="Hop twice!")).shows("Hop!", "Hop twice!")


async def test_with_an_empty_list_nobody_is_ordered(club):
    ann, _, _ = await ranked(club)
    await (await editor(club)).pick("standard_orders")
    assert (await ann.press("order")).refusal == "_offer"


@pytest.mark.parametrize("custom_id", ["order_list", "standard_orders", "ask_for_order:0", "delete_order:1"])
async def test_only_a_manager_edits_the_list(club, custom_id):
    ann = club.member("Ann")
    assert (await ann.press_id(custom_id)).refusal == "require_manager"
    assert (await ann.press_id("order_typed:0", typed="Hop!")).refusal == "require_manager"


async def test_the_longest_list_fits_at_the_largest_table_and_spares_the_driver(tmp_path, monkeypatch):
    restrict_by_age(monkeypatch)
    async with open_club(tmp_path / "a.db", drinking_words=True) as club:
        await club.house("party", max_players=MOST_SEATS)
        boss = await editor(club)
        for number in range(MOST_OWN_TASKS):
            await add(boss, str(number).ljust(LONGEST_TASK, "*"), "ask_for_order:1")
        assert not boss.hand.offers("ask_for_order")
        club.rng.dealt = MOST_SEATS
        members = await club.dealt(
            *(f"Player {n}" for n in range(MOST_SEATS)), hands=["3S", *[""] * (MOST_SEATS - 1)]
        )
        first = await club.step(members)
        picker = await first.press("order")
        assert picker.actions.count("give_order") == 8 + MOST_OWN_TASKS
        assert picker.actions.count("order_whom") == MOST_SEATS - 2
        driver = members[3]
        await driver.press_id(f"drive:{club.live.table.id}:1")
        assert (await first.press(driver.name)).actions.count("give_order") == 6
