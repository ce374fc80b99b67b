"""Whoever waits or watches has a few one-tap reactions."""

import pytest

from bot.refusals import Reason
from bot.tables.reactions import SHOWN_SECONDS
from cogs.delivery.live_message import BURIED_AFTER
from tests.club import open_club
from tests.cogs.moderation.test_moderation import bar
from tests.cogs.table.teasing import HANDS, next_round, ranked, switch_teasing_off

LAUGH, CLAP = "😂", "👏"


async def dealt(club):
    return await club.dealt("Ann", "Ben", "Cy", hands=HANDS)


def line_of(club, name):
    return next(line for line in reversed(club.table.text.splitlines()) if name in line and "🎴" in line)


async def test_a_reaction_comes_with_the_next_move_and_goes_with_a_later_one(club, snapshot):
    members = ann, _, cy = await dealt(club)
    assert not ann.hand.offers("react")
    assert cy.hand == snapshot
    requests = len(club.channel_requests())
    assert not (await cy.press("react:laugh")).offers("react")
    assert len(club.channel_requests()) == requests
    await club.step(members)
    assert LAUGH in line_of(club, "Cy")
    await club.step(members)
    assert LAUGH in club.table
    await club.wait(SHOWN_SECONDS)
    await club.step(members)
    assert LAUGH not in club.table
    assert cy.hand.offers("react")


async def test_reacting_leaves_even_a_buried_hand_where_it_is(club):
    ann, _, cy = await dealt(club)
    await ann.chat(BURIED_AFTER)
    hands = [seen.id for seen in cy.private]
    await cy.press("react:laugh")
    assert [seen.id for seen in cy.private] == hands
    await ann.play_simply()
    assert cy.hand.pile[0] == "Ann"


async def test_a_late_reaction_does_not_disturb_a_player_who_is_choosing_cards(club):
    ann, ben, _ = await dealt(club)
    late = ben.hand.id_of("react:clap")
    await ann.play_simply()
    picker = await ben.press("choose")
    await ben.press_stale("", picker, late)
    assert repr(ben.hand) == repr(picker)


async def test_watchers_react_from_the_public_table_and_are_not_named(club, snapshot):
    members = await dealt(club)
    lines = club.table.text.count("\n")
    for name in ("Dee", "Eli", "Fay"):
        watcher = club.member(name)
        offered = await watcher.press_table("hand")
        await watcher.press("react_apart:clap")
    assert [offered, watcher.hand] == snapshot
    assert (await watcher.press("react_apart:laugh")).refusal is Reason.ALREADY_REACTED
    await club.step(members)
    assert (club.table.text.count(CLAP), LAUGH in club.table, "Fay" in club.table) == (1, False, False)
    assert club.table.text.count("\n") <= lines
    assert len(club.query("SELECT * FROM people")) == 3


async def test_a_reaction_to_a_result_opens_the_next_round(club):
    members = await ranked(club)
    await members[2].press("react:laugh")
    watcher = club.member("Dee")
    await watcher.press_table("reactions")
    await watcher.press("react_apart:clap")
    await next_round(members)
    assert LAUGH in line_of(club, "Cy")
    assert CLAP in club.table


async def test_a_flood_of_reactions_adds_no_request_no_line_and_no_ping(tmp_path):
    async def played(name, flood):
        async with open_club(tmp_path / name) as club:
            members, lines, reacted = await dealt(club), [], 0
            laugh = members[1].hand.id_of("react:laugh")
            for _ in range(8):
                for member in members:
                    for _ in range(5 * flood):
                        member.send_press("", member.hand, laugh)
                await club.settle()
                # This changes the table, but not its screen.
                if waiting := next((m for m in members if m.hand.offers("pass_ahead")), None):
                    await waiting.press("pass_ahead")
                    await waiting.press("pass_ahead")
                await club.wait(5)
                await club.step(members)
                lines.append(club.table.text.count("\n"))
                reacted += club.table.text.count(LAUGH)
            assert bool(reacted) is flood
            return [request.method for request in club.channel_requests()], lines, len(club.mentions)

    assert await played("flood.db", True) == await played("calm.db", False)


async def test_what_a_waiting_player_may_press_depends_on_no_hidden_card(tmp_path):
    seen = []
    for hands in (["3S AS", "4S 5S", "6S 7S"], ["3S AS", "2S 2H", "6S 7S"]):
        async with open_club(tmp_path / f"{len(seen)}.db") as club:
            club.rng.dealt = 6
            ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=hands)
            await ben.press("react:gasp")
            await ann.press("AS")
            seen.append((repr(club.table), ann.hand.labels))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("silence", ["mute", "time_out"])
async def test_a_muted_member_puts_nothing_on_the_table(club, silence):
    members = _, _, cy = await dealt(club)
    watcher = club.member("Dee")
    offered = await watcher.press_table("hand")
    for member, on, action in ((cy, cy.hand, "react:laugh"), (watcher, offered, "react_apart:laugh")):
        getattr(club, silence)(member)
        answer = await member.press_stale(action, on)
        assert (answer.refusal, answer.id) == ("require_may_talk", on.id)
    await club.step(members)
    assert LAUGH not in club.table


async def test_barred_and_removed_members_put_nothing_on_the_table(club):
    members = ann, _, cy = await dealt(club)
    watcher, laugh = club.member("Dee"), cy.hand.id_of("react:laugh")
    await watcher.press_table("hand")
    await bar(club.member("Mod", manage_messages=True), watcher)
    assert (await watcher.press("react_apart:laugh")).refusal == "require_not_barred"
    await cy.press("react:clap")
    await ann.press_table("rules")
    await ann.press("host_controls")
    await ann.pick("remove_player", "Cy")
    assert (await cy.press_id(laugh)).refusal is Reason.REMOVED
    await club.step(members)
    assert not club.table.table.reactions


async def test_with_teasing_off_nobody_reacts(club):
    members = _, ben, cy = await dealt(club)
    laugh = ben.hand.id_of("react:laugh")
    await cy.press("react:laugh")
    await switch_teasing_off(club)
    assert (await ben.press_id(laugh)).refusal is Reason.NO_TEASING
    assert not (await club.member("Dee").press_table("hand")).offers("react_apart")
    await club.step(members)
    assert LAUGH not in club.table


async def test_a_hand_from_before_a_restart_reacts_where_it_is(club):
    members = _, _, cy = await dealt(club)
    hand = cy.hand.id
    await club.restart()
    assert (await cy.press("react:laugh")).id == hand
    await club.step(members)
    assert LAUGH in club.table


@pytest.mark.user_install
async def test_reactions_work_on_tokens(club):
    group = club.group_dm()
    members = await dealt(group)
    watcher = group.member("Dee")
    await watcher.press_table("hand")
    await watcher.press("react_apart:clap")
    await members[2].press("react:laugh")
    await group.step(members)
    assert group.table.shows(CLAP, LAUGH, "Cy")
    assert not group.channel_requests()


async def test_a_practice_table_has_no_teasing_buttons(club):
    ann = club.member("Ann")
    hand = await ann.slash("practice")
    assert not hand.offers("react")
    assert not hand.offers("order")
