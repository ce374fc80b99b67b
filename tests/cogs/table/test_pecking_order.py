"""Titles, the lines about rising and falling, and what the computers say."""

from random import Random

import pytest

from bot.tables.states import Reign
from bot.text import rank_jokes
from bot.text.cards import card_label
from bot.text.computers import CHARACTERS
from cogs.table_screens.hand_buttons import offers
from engine import PRESETS, deal, new_match, view
from engine.cards import cards_in
from tests.cogs.house_rules.editing import table

pytestmark = pytest.mark.short_deals


def says(seen, forms, **values):
    """Return which form of a line is on a screen, counting the plain one as 0, or None."""
    found = (index for index, form in enumerate(forms) if form.format(**values) in seen)
    return next(found, None)


async def next_round(club, *order):
    await club.wait(15)
    await club.finish_in_order(*order)


async def test_everyone_wears_their_title_and_the_crown_stays_on_its_owners_turn(club, snapshot):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rules="classic", rounds=5)
    await club.finish_in_order(ann, ben, cy)
    await club.wait(15)
    await club.play_until([ann, ben, cy], lambda: club.table.awaited == ["Ann"])
    assert club.table.shows("👑", "President Ann", "Citizen Ben", "🧹", "Scumbag Cy")
    assert [club.table, ann.hand, cy.hand] == snapshot


async def test_the_loser_deals_and_pays_tribute_for_a_few_turns(club):
    members = ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rules="classic", rounds=5)
    await club.finish_in_order(ann, ben, cy)
    await club.wait(15)
    paid = {"giver": "Cy", "taker": "President Ann", "cards": "their best card"}
    assert says(club.table, rank_jokes._TAKES_WORST_SEAT, name="Scumbag Cy")
    assert says(club.table, rank_jokes._PAYS_TRIBUTE, **paid)
    await club.play_until(members, lambda: club.table.moves_made >= 4)
    assert says(club.table, rank_jokes._PAYS_TRIBUTE, **paid) is None


async def test_each_result_tells_its_one_true_story_across_a_restart(club):
    members = ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=9)
    await club.finish_in_order(ann, ben, cy)
    await next_round(club, ann, ben, cy)
    assert says(club.table, rank_jokes._STAYS_LAST, name="Cy")
    await club.restart()
    for member in members:
        await member.slash("hand")
    await club.wait(45)
    await next_round(club, ann, cy, ben)
    third = says(club.table, rank_jokes._REIGNS, name="Ann", count=3)
    await next_round(club, ann, ben, cy)
    assert says(club.table, rank_jokes._REIGNS, name="Ann", count=4) not in (third, None, 0)
    await next_round(club, ben, ann, cy)
    assert says(club.table, rank_jokes._FALLS, name="Ann")
    await next_round(club, ann, cy, ben)
    assert says(club.table, rank_jokes._FALLS_TO_LAST, name="Ben")
    await next_round(club, ben, ann, cy)
    assert says(club.table, rank_jokes._RISES, name="Ben")


async def test_a_reign_that_began_before_an_upgrade_is_given_no_length(club):
    members = ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=9)
    await club.finish_in_order(ann, ben, cy)
    club.query("UPDATE matches SET state = json_remove(state, '$.reign')")
    await club.restart()
    for member in members:
        await member.slash("hand")
    await club.wait(45)
    for _ in range(3):
        await next_round(club, ann, ben, cy)
    assert table(club).reign == Reign(club.seat("Ann").number, None)


async def test_a_result_shows_the_losers_cards_only_once_the_round_is_over(club):
    members = await club.dealt("Ann", "Ben", "Cy")
    await club.play_until(members, lambda: club.table.finishing_order)
    assert club.table.view.left_holding == ()
    await club.play_round(members)
    left = [card_label(card) for card in cards_in(sum(table(club).round.position.hands))]
    assert sorted(club.table.cards) == sorted(left)
    assert club.table.shows(*club.table.finishing_order, club.table.cards[0])


def speakers(seen):
    return [
        each.name for each in CHARACTERS if any(line in seen for line in (*each.on_winning, *each.on_losing))
    ]


@pytest.mark.parametrize("teasing", [True, False])
async def test_a_computer_speaks_seldom_and_only_of_its_own_place(club, teasing):
    await club.member("Boss", manage_guild=True).press_id(f"switch_setting:teasing:{int(teasing)}")
    (ann,) = await club.dealt("Ann", computers=2, rounds=5)
    spoke = []
    for _ in range(4):
        await club.play_round([ann])
        first, _second, last = club.table.finishing_order
        assert set(speakers(club.table)) <= {first, last}
        spoke.append(len(speakers(club.table)))
        await ann.press("next_round")
    assert spoke == ([1, 0, 1, 0] if teasing else [0] * 4)


async def test_with_teasing_off_the_same_facts_are_told_plainly(club):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=5)
    await club.member("Boss", manage_guild=True).press_id("switch_setting:teasing:0")
    await club.finish_in_order(ann, ben, cy)
    await next_round(club, ann, ben, cy)
    assert says(club.table, rank_jokes._STAYS_LAST, name="Cy") == 0


@pytest.mark.parametrize("rules", ["president", "daifugo", "tycoon"])
def test_every_card_of_a_leader_has_a_button(rules):
    for seed in range(30):
        round_ = deal(new_match(PRESETS[rules].changed({"open_with_card": False}), 4), Random(seed))
        leader = view(round_, round_.position.turn)
        offered = {card for play in offers(leader, 13) for card in cards_in(play.cards)}
        assert offered == set(leader.cards())


async def test_a_hand_says_when_some_plays_have_no_button(club, snapshot):
    hand = "3S 3H 4S 5S 6S 7S 8H 9H 10H JH QD KC 2D"
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", "Dee", rules="daifugo", hands=[f"{hand} 3D", "", "", ""])
    on_buttons = {card for move in ann.hand.moves for card in move.split()}
    assert on_buttons >= set(hand.split())
    assert ann.hand == snapshot


async def test_a_timed_match_shows_its_clock_on_your_own_turn(club):
    members = await club.dealt("Ann", "Ben", "Cy", minutes=15)
    (mover,) = (member for member in members if member.hand.my_turn)
    assert f"<t:{club.table.view.ends_at}:R>" in mover.hand


async def test_a_computer_remarks_on_its_own_revolution(club):
    ann, ben = await club.lobby("Ann", "Ben", rules="tycoon", computers=1)
    await ann.set_level("easy")
    club.rng.dealt = 3
    club.rng.stack(["KS 3D 5S 5H 6S 6H", "4S 4H 4D 4C 2S 9D", "QS QH JS JH 10S 10H"])
    await ann.press_table("deal")
    await ann.slash("play", cards="ks")
    await ben.press("pass")
    await ann.press("pass")
    await ben.press("pass")
    assert club.table.shows(CHARACTERS[0].name, CHARACTERS[0].on_revolution)


async def test_a_round_that_a_rule_ends_early_shows_only_the_losers_own_cards(club):
    await club.house(gekokujo=True)
    members = ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=5)
    await club.finish_in_order(ann, ben, cy)
    club.rng.dealt = 30
    await next_round(club, *members[::-1])
    round_ = table(club).round.position
    assert sum(map(bool, round_.hands)) == 2
    held = cards_in(round_.hands[round_.out[-1]])
    assert sorted(club.table.cards) == sorted(map(card_label, held))


@pytest.mark.parametrize(
    ("leaver", "order", "forms"),
    [(3, "cab", "_RISES"), (3, "abc", "_STAYS_LAST"), (0, "cdb", "_FALLS_TO_LAST")],
)
async def test_a_title_inherited_from_a_leaver_is_not_told_as_a_place(club, leaver, order, forms):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee", rounds=5)
    await club.finish_in_order(*members)
    await members[leaver].press_id(f"confirm_leave:{table(club).id}")
    await next_round(club, *(members["abcd".index(each)] for each in order))
    assert (club.table.round_number, len(club.table.finishing_order)) == (2, 3)
    assert says(club.table, getattr(rank_jokes, forms), name="Cy" if leaver else "Ben") is None


async def test_a_reign_is_still_counted_after_play_on(club):
    members = await club.dealt("Ann", "Ben", "Cy", rounds=2)
    await club.finish_in_order(*members)
    await next_round(club, *members)
    podium = club.table
    for member in members:
        await member.press("play_on", podium)
    await club.finish_in_order(*members)
    assert says(club.table, rank_jokes._REIGNS, name="Ann", count=3)
