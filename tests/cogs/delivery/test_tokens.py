"""A table that is written through tokens alone."""

import pytest

from bot.refusals import Reason
from tests.cogs.delivery.tokens import (
    FOLLOW_UP,
    HANDS,
    MINUTE,
    dealt,
    fail_next_token,
    live,
    most_follow_ups,
    play_for,
    shows_the_turn,
    tables,
)
from tests.places import TOKENS_ONLY

pytestmark = pytest.mark.user_install


@pytest.fixture
def group(club):
    yield (place := club.group_dm())
    assert not place.channel_requests()
    assert most_follow_ups(place) <= 5


@pytest.mark.short_deals(cards=9)
@pytest.mark.parametrize("place", TOKENS_ONLY)
async def test_a_match_leaves_its_results_and_a_podium(club, place):
    there = getattr(club, place)()
    members = await there.dealt("Ann", "Ben", "Cy", rounds=2)
    await there.play_match(members)
    assert [seen.actions[0] for seen in there.public] == ["review", "review", "play_on"]
    assert there.table.message.attachments
    # Only a refused post shows that the bot is not in a thread.
    assert len(there.channel_requests()) == len(club.installs.refused) == (place == "private_thread")
    assert most_follow_ups(there) <= 5


async def test_the_table_is_handed_on_before_its_token_dies(group):
    members = await dealt(group)
    seen = set()
    for _ in range(16):
        await play_for(group, members, 2)
        (table,) = tables(group)
        assert shows_the_turn(group)
        seen.add(table.id)
    assert len(seen) == 3
    assert not group.installs.refused


async def test_a_press_on_the_table_renews_it_where_it_stands(group):
    members = await dealt(group)
    first = group.table
    await play_for(group, members, 10)
    await members[1].press_table("hand")
    await play_for(group, members, 10)
    assert [table.id for table in tables(group)] == [first.id]
    assert shows_the_turn(group)


async def test_a_long_silence_pauses_the_table_while_it_can_still_say_so(group):
    _, ben, _ = await dealt(group)
    await group.wait(15 * MINUTE)
    paused, table = group.table, live(group)
    assert paused.paused
    assert not group.mentions
    await group.wait(30 * MINUTE)
    assert live(group) == table
    await ben.press("hand", paused)
    assert [table.id for table in tables(group)] == [paused.id]
    assert not group.table.paused
    assert shows_the_turn(group)
    assert not group.installs.refused


@pytest.mark.parametrize("by", ["the table", "a hand", "a command", "the mention"])
async def test_after_a_restart_nobody_times_out_and_any_press_carries_on(group, by):
    ann, ben, _ = await dealt(group)
    await ann.play_simply()
    await group.wait(3 * MINUTE)
    await group.restart()
    await group.wait(60 * MINUTE)
    assert [player.timeouts for player in live(group).players] == [0, 0, 0]
    if by == "a command":
        await ann.slash("hand")
    elif by == "a hand":
        await ben.press("pass")
    else:
        await ben.press("hand", group.table if by == "the table" else group.mentions[0])
    await group.wait(5)
    assert not live(group).paused
    assert group.table.pile == ("Ann", "3♠")
    assert shows_the_turn(group)
    assert not group.installs.refused


async def test_a_bystanders_press_shows_the_pause_and_starts_no_clock(group):
    await dealt(group)
    await group.restart()
    await group.member("Dee").press_table("rules")
    assert group.table.paused


async def test_whoever_has_no_hand_after_a_restart_is_mentioned(group):
    ann, ben, _ = await dealt(group)
    await group.restart()
    await ann.play_simply()
    (mention,) = group.mentions
    assert str(ben.id) in mention
    assert (await ben.press("hand", mention)).my_turn
    await ben.press("pass")
    assert not [mention for mention in group.mentions if str(ben.id) in mention]


async def test_a_message_that_no_token_reached_goes_when_it_is_pressed(group):
    ann, ben, _ = await dealt(group)
    await group.wait(3 * MINUTE)
    await group.restart()
    await ann.play_simply()
    await group.restart()
    await ben.press_id(f"hand:{live(group).id}")
    await ben.press("pass")
    *stale, table = tables(group)
    *old_mentions, mention = group.mentions
    assert (len(stale), len(old_mentions)) == (2, 2)
    for message in (*stale, *old_mentions):
        assert (await ben.press("hand", message)).awaited == ["Cy"]
    assert [seen.id for seen in group.public] == sorted([table.id, mention.id])


@pytest.mark.short_deals(cards=9)
async def test_a_table_that_closed_unseen_shows_its_end_at_the_next_press(group):
    members = await group.dealt("Ann", "Ben", "Cy", rounds=3)
    await group.play_round(members)
    await group.restart()
    await group.wait(25 * 60 * MINUTE)
    assert (await members[1].press_table("next_round")).refusal is Reason.TABLE_CLOSED
    assert len(group.public) == 1
    await members[1].press_table("rematch")
    assert group.table.host == "Ben"


async def test_a_lobby_that_expired_unseen_loses_its_buttons_at_the_next_press(group):
    await group.lobby("Ann")
    await group.wait(60 * MINUTE)
    assert (await group.member("Ben").press_table("join")).refusal is Reason.TABLE_CLOSED
    assert group.table.actions == ["more"]


@pytest.mark.short_deals(cards=9)
async def test_a_stale_table_does_not_become_a_second_podium(group):
    members = await group.dealt("Ann", "Ben", "Cy", rounds=1)
    stale = group.table
    await group.restart()
    for member in members:
        await member.press_id(stale.id_of("hand"))
    await group.play_match(members)
    await group.wait(MINUTE)
    assert (await members[0].press("hand", stale)).refusal is Reason.TABLE_CLOSED
    assert sum(seen.offers("rematch") for seen in group.public) == 1


async def test_mentions_leave_the_last_follow_ups_to_the_table(group):
    ann, *_ = await group.dealt("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")
    await group.restart()
    await ann.press_table("hand")
    await group.wait(6 * MINUTE + 5)
    assert shows_the_turn(group)
    assert most_follow_ups(group) == 3  # Her hand, and two mentions.


async def test_a_turn_that_no_living_token_can_show_does_not_run_out(group):
    ann, ben, _ = await group.dealt("Ann", "Ben", "Cy", hands=HANDS)
    await group.restart()
    await ann.slash("play", cards="3s")
    await group.wait(10 * MINUTE)
    assert ann.hand.paused
    assert (await ben.press_table("hand")).my_turn
    assert [player.timeouts for player in live(group).players] == [0, 0, 0]


@pytest.mark.short_deals(cards=9)
async def test_where_follow_ups_are_forced_private_one_message_shows_the_whole_match(group):
    group.installs.private_follow_ups = True
    members = await group.dealt("Ann", "Ben", "Cy", rounds=2)
    first = group.table
    await group.play_match(members)
    assert [seen.id for seen in group.public] == [first.id]
    assert [len(member.private) for member in members] == [1, 1, 1]


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027), (403, 50001), (404, 10003)])
async def test_a_token_that_is_refused_gives_way_to_an_older_one(group, status, code):
    ann, _, _ = await dealt(group)
    first = group.table
    fail_next_token(group, "PATCH", status, code)
    await group.member("Dee").press_table("rules")
    await ann.play_simply()
    await group.wait(5)
    assert [table.id for table in tables(group)] == [first.id]
    assert group.table.pile == ("Ann", "3♠")


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (400, 40094), (403, 50013)])
async def test_a_post_that_one_token_cannot_make_is_made_by_another(group, status, code):
    members = await dealt(group)
    first = group.table
    await play_for(group, members, 12)
    group.env.inject_error(*FOLLOW_UP, status=status, code=code)
    await group.wait(2 * MINUTE + 5)
    (table,) = tables(group)
    assert table.id != first.id
    assert not live(group).paused


async def test_a_table_that_was_deleted_unheard_comes_back_at_the_next_move(group):
    ann, _, _ = await dealt(group)
    group.env.backend.delete_message(group.channel.id, group.table.id)
    await ann.play_simply()
    await group.wait(5)
    assert group.table.pile == ("Ann", "3♠")


async def test_a_table_that_was_posted_twice_is_one_again_after_a_press(group):
    ann, ben, _ = await group.dealt("Ann", "Ben", "Cy", hands=HANDS)
    group.installs.lost_replies.append("POST webhooks")
    await ann.slash("table")
    await group.wait(5)
    twin, table = tables(group)
    await ben.press("hand", twin)
    assert [seen.id for seen in tables(group)] == [table.id]


async def test_a_late_press_on_a_mention_brings_the_table_down_past_the_chat(group):
    ann, ben, _ = await dealt(group)
    await ben.chat(10)
    await group.wait(3 * MINUTE)
    await ann.press("hand", group.mentions[0])
    (table,) = tables(group)
    assert [message.id for message in group.stored()[-2:]] == [table.id, ann.hand.id]
