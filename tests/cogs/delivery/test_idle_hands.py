"""Under pressure, a hand that only watches skips states. One that its owner must act on never does."""

import time

import pytest

from cogs.delivery import edit_queue
from cogs.delivery.hand_message import IDLE_LAG_SECONDS
from cogs.delivery.rate_limiter import Priority
from tests.seen import as_sent

HANDS = ["4C 7C 7D KS", "5C 9C 9D", "6C KC KD", "7H 7S 8C"]


async def fall_behind(club):
    """Hold a hundred other tables' edits up for a second, as a full core does."""
    queue = club.env.bot.services.delivery.edit_queue
    with club.env._bot_scope(), pytest.MonkeyPatch.context() as patch:  # On the bot's clock.
        earlier = time.monotonic() - 1
        patch.setattr(time, "monotonic", lambda: earlier)
        for _ in range(100):
            queue.submit(Priority.EDIT, lambda: None)
    await club.settle()


async def four(club, hands=HANDS, **options):
    return await club.dealt("Ann", "Ben", "Cy", "Dee", hands=hands, **options)


def is_lagging(hand):
    return hand.given.render.lagging and not hand.my_turn


def token_edits(club):
    return [r.json for r in club.env.http_requests if r.method == "PATCH" and "/webhooks/" in r.path]


async def test_with_no_pressure_every_hand_shows_every_move_and_the_next_players_comes_first(club):
    ann, ben, cy, dee = await four(club)
    await ann.slash("play", cards="4c")
    before = len(token_edits(club))
    await ben.press("5♣")
    assert [as_sent(club.env, edit).my_turn for edit in token_edits(club)[before:]] == [True, False, False]
    assert cy.hand.my_turn
    assert all(member.hand.awaited == ["Cy"] and member.hand.pile[0] == "Ben" for member in (ann, dee))


async def test_idle_hands_skip_states_name_nobodys_turn_and_end_on_the_newest(club):
    ann, ben, cy, dee = await four(club)
    await fall_behind(club)
    await ann.slash("play", cards="4c")
    before = len(token_edits(club))
    await ben.press("5♣")
    assert cy.hand.my_turn
    await cy.press("6♣")
    assert dee.hand.my_turn
    assert len(token_edits(club)) == before + 2
    assert ann.hand.pile[0] == "Ann"
    assert all(is_lagging(member.hand) for member in (ann, ben, cy))

    await club.wait(IDLE_LAG_SECONDS)
    assert all(member.hand.pile[0] == "Cy" for member in (ann, ben))
    assert len(token_edits(club)) == before + 4


async def test_hands_keep_up_again_once_the_pressure_is_over(club):
    ann, ben, _cy, dee = await four(club)
    await fall_behind(club)
    await ann.slash("play", cards="4c")
    await club.wait(edit_queue.STRAIN_SECONDS)
    await ben.press("5♣")
    assert all(member.hand.awaited == ["Cy"] for member in (ann, ben, dee))


async def test_a_turn_that_runs_out_leaves_the_hand_at_once(club):
    ann, ben, cy, _dee = await four(club)
    await ann.slash("play", cards="4c")
    await club.wait(58)
    await fall_behind(club)
    await club.wait(3)
    assert (is_lagging(ben.hand), ben.hand.plays) == (True, [])
    assert cy.hand.my_turn


async def test_a_chance_out_of_turn_comes_and_goes_at_once(club):
    await club.house(complete_four=True)
    await fall_behind(club)
    ann, ben, _cy, dee = await four(club)
    await ann.slash("play", cards="7c 7d")
    assert dee.hand.moves == ["7H 7S"]
    await ben.slash("play", cards="9c 9d")
    assert dee.hand.plays == []


@pytest.mark.short_deals
async def test_gifts_results_and_the_next_deal_show_at_once(club):
    await club.house(seven_pass=True)
    await fall_behind(club)
    members = ann, _ben, _cy, _dee = await four(club, ["4C 4D 7C", "5C 9C 9D", "6C KC KD", "7H 7S 8C"])
    await ann.slash("play", cards="7c")
    await ann.play_simply()
    assert sum(bool(member.hand.seat.transfers) for member in members) == 2
    await club.play_round(members)
    assert all(member.hand.offers("next_round") for member in members)
    for member in members:
        await member.press("next_round")
    assert all(member.hand.holds_cards for member in members)
