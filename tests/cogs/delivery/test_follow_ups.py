"""Follow-ups share one limit in a channel, and Discord may force any of them private."""

import pytest

from tests.cogs.delivery.tokens import HANDS, MINUTE, dealt, live, shows_the_turn, tables
from tests.seen import refusal

pytestmark = pytest.mark.user_install


@pytest.fixture
def group(club):
    return club.group_dm()


async def test_a_flood_of_presses_keeps_under_the_limit_and_each_gets_its_hand(group):
    members = await dealt(group)
    for _ in range(15):
        for member in members:
            hand = await member.press_table("hand")
            assert hand.id == member.hand.id
            assert hand.holds_cards
    await group.wait(3 * MINUTE)
    assert group.mentions
    assert not group.installs.refused


async def test_moving_the_table_without_end_keeps_under_the_limit(group):
    ann, _, _ = await dealt(group)
    for _ in range(40):
        await ann.slash("table")
    await group.wait(2 * MINUTE)
    assert len(tables(group)) == 1
    assert not group.installs.refused


async def test_a_wait_for_room_stalls_no_hand_and_loses_no_mention(group):
    ann, ben, cy = await group.dealt("Ann", "Ben", "Cy", hands=HANDS)
    group.env.backend.delete_message(group.channel.id, ben.hand.id)
    group.installs.use_up_follow_ups(group.channel.id, seconds=40)
    await ann.play_simply()
    await group.wait(5)
    assert cy.hand.awaited == ["Ben"]
    assert group.table.pile == ("Ann", "3♠")
    assert not group.mentions
    await group.wait(40)
    assert [mention.mentioned for mention in group.mentions] == [[ben.id]]
    assert not live(group).paused


async def test_a_new_hand_that_has_to_wait_comes_later_and_the_old_one_keeps_up(group):
    ann, ben, _ = await dealt(group)
    old = ben.hand
    group.installs.use_up_follow_ups(group.channel.id, seconds=40)
    await ben.press_table("hand")
    await ann.play_simply()
    assert (ben.hand.id, ben.hand.my_turn) == (old.id, True)
    await group.wait(50)
    (new,) = ben.private
    assert new.id != old.id
    assert new.my_turn


@pytest.mark.short_deals(cards=9)
async def test_with_no_room_a_match_is_played_to_its_podium_in_one_message(group):
    members = await group.dealt("Ann", "Ben", "Cy", rounds=2)
    first = group.table
    group.installs.use_up_follow_ups(group.channel.id, seconds=10 * MINUTE)
    await group.play_match(members)
    assert [seen.id for seen in group.public] == [first.id]


async def test_one_post_that_is_forced_private_silences_no_mention(group):
    ann, _, _ = await group.dealt("Ann", "Ben", "Cy", hands=HANDS)
    await group.restart()
    await ann.press_table("hand")  # Hers is the only token.
    group.installs.forced_private = 1
    await ann.play_simply()
    assert not group.mentions
    await group.wait(15)
    assert len(group.mentions) == 1
    assert shows_the_turn(group)


async def test_a_lobby_that_is_forced_private_blames_no_permission_and_opens_at_the_next_try(club, snapshot):
    there = club.server_without_bot()
    ann = there.member("Ann", app=True)
    club.installs.forced_private = 1
    answer = await ann.slash("start")
    assert refusal(answer, "forced_private_refusal") == snapshot
    await ann.slash("start")
    assert there.table.host == "Ann"


async def test_a_pressed_hand_is_edited_as_the_original(club):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=HANDS)
    await ann.play_simply()
    before = len(club.env.http_requests)
    await ben.press("pass")
    assert "Ben" in ann.hand.passed
    assert any(sent.path.endswith("/@original") for sent in club.env.http_requests[before:])
    assert not club.installs.refused


async def test_a_hand_that_is_pressed_twice_as_it_is_replaced_is_deleted_once(club):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=HANDS)
    await ben.slash("table")
    buried = ann.hand
    for _ in range(2):
        ann.send_press("hint", buried)
    await club.settle()
    assert len(ann.private) == 1
    assert not club.installs.refused
