"""A rule's explanation stays until the players have moved since, however quickly the table went on."""

import pytest

from bot.tables.states import Policy, Source
from bot.text.powers import power_line
from bot.text.render_options import RenderOptions
from tests.cogs.practice.helpers import open_given, round_of
from tests.seen import plain


def explains(seen, name="Hop"):
    """Whether it says what a power of forfeits does."""
    (power,) = (each for each in seen.table.options.powers if each.name == name)
    return plain(power_line(power, RenderOptions())) in seen


def power(rank, name, effect="forfeit"):
    return {"rank": rank, "effect": effect, "name": name}


async def test_a_power_that_acts_between_two_edits_is_still_explained(club, snapshot):
    await club.house(powers=[power("5", "Hop")])
    (ann,) = await club.lobby("Ann", computers=2)
    await ann.set_level("easy")
    club.rng.stack(["4S 9S", "5H", "6H"])
    await ann.press_table("deal")
    await ann.slash("play", cards="4s")
    assert club.pile == ("Juno", "6♦")  # That is a later play.
    assert club.table == snapshot
    assert explains(club.table)
    await ann.slash("play", cards="9s")
    assert not explains(club.table)


async def test_it_is_explained_until_everyone_has_moved_and_then_never_again(club):
    await club.house(powers=[power("5", "Hop")])
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["5S 5H 2S", "6S", "7S"])
    for member, card in ((ann, "5s"), (ben, "6s"), (cy, "7s")):
        await member.slash("play", cards=card)
        assert explains(club.table)
    await ann.slash("play", cards="2s")
    assert not explains(club.table)
    await club.play_until([ben, cy], lambda: ann.hand.leads)
    await ann.slash("play", cards="5h")
    assert "Hop" in club.table
    assert not explains(club.table)


@pytest.mark.short_deals(cards=9)
async def test_a_power_that_acts_as_computers_play_a_round_out_is_explained_when_it_next_acts(club):
    await club.house(powers=[power("5", "Hop")], exchange="off")
    (ann,) = await club.dealt("Ann", computers=2, hands=["2S 2H 2D", "5S 5H 5D", "3S 4H 6D"])
    await ann.slash("play", cards="2 2 2")
    assert explains(club.table)
    club.rng.dealt = None
    club.rng.stack(["5S", "5H", "5D"])
    await club.play_until([ann], lambda: "Hop" in club.table and club.table.round_number == 2)
    assert explains(club.table)


async def test_a_rule_that_finds_no_room_is_explained_the_next_time(club):
    await club.house(powers=[power(rank, f"P{rank}") for rank in "3456"])
    members = await club.dealt(*"ABCD", hands=["3S", "4S", "5S", "6S 6H 2S"])
    for member, card in zip(members, ("3s", "4s", "5s", "6s"), strict=True):
        await member.slash("play", cards=card)
    assert [explains(club.table, f"P{rank}") for rank in "3456"] == [True, True, True, False]
    for member in members[:3]:
        await member.slash("pass")
    await members[3].slash("play", cards="6h")
    assert explains(club.table, "P6")


async def test_a_practice_table_explains_a_power_that_acted_before_an_automatic_pass(club, snapshot):
    ann = club.member("Ann")
    await ann.press_id("prefer:auto_pass:1")
    options = {"powers": [power("K", "Hop")]}
    await open_given(ann, round_of(["10S 4S 6S", "KS 3H 3D 9C", "AS 4H 7D 8D"], options=options))
    assert explains(await ann.slash("play", cards="10s"))
    assert ann.hand.table.sources[3:] == (
        Source.PLAYER,
        *ann.hand.table.sources[4:],
    )  # Her pass was made for her.
    assert ann.hand == snapshot


@pytest.mark.parametrize(("policy", "explained"), [(Policy.RETRY, 1), (Policy.PRACTICE, 0)])
async def test_explanations_do_not_pile_up_on_a_practice_result(club, policy, explained):
    ann = club.member("Ann")
    options = {"powers": [power(rank, f"P{rank}") for rank in "456"], "rounds": 1}
    await open_given(ann, round_of(["3S 3H", "4S", "5S", "6S"], options=options), policy=policy)
    result = await ann.slash("play", cards="3s")
    assert result.offers("practice_again")
    assert sum(explains(result, f"P{rank}") for rank in "456") == explained
