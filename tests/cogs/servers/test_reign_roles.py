"""The roles of a server's reigning President and Scumbag follow its stored results."""

import pytest

from tests.cogs.boards.test_boards import match
from tests.cogs.moderation.test_moderation import bar, hide, undo
from tests.cogs.servers.test_roles import choose, holders

pytestmark = pytest.mark.short_deals


@pytest.fixture
def three(club):
    return [club.member(name) for name in ("Ann", "Ben", "Cy")]


@pytest.fixture
async def reigning(club, three):
    """A function that names who holds each role. Ann has won a match, and Cy has lost it."""
    boss, roles = club.member("Boss", manage_guild=True), [club.guild.create_role(name) for name in "PS"]
    await choose(boss, "president_role", roles[0])
    await choose(boss, "scumbag_role", roles[1])
    await match(club, three)

    def reigning():
        return [" ".join(club.env.backend.get_user(each).name for each in holders(club, r)) for r in roles]

    assert reigning() == ["Ann", "Cy"]
    return reigning


async def test_they_pass_with_each_match_and_go_back_after_a_void(club, three, reigning):
    ann, ben, cy = three
    await match(club, (cy, ann, ben))
    assert reigning() == ["Cy", "Ben"]
    await club.member("Mod", manage_messages=True).press_id("moderate:void:0:2:0", typed="Rigged")
    await club.wait(1)
    assert reigning() == ["Ann", "Cy"]


async def test_two_people_and_a_computer_change_nothing(club, three, reigning):
    await club.play_match(await club.dealt(*three[1:], computers=1, rounds=1))
    assert reigning() == ["Ann", "Cy"]


async def test_a_sleeper_is_not_the_third_person(club, three, reigning):
    ann, _, cy = await club.dealt(*three, rounds=1)
    while club.live:
        if not (await ann.play_simply() or await cy.play_simply()):
            await club.wait(60)
    assert club.query("SELECT count(reign_from) FROM matches") == [(1,)]
    assert reigning() == ["Ann", "Cy"]


@pytest.mark.parametrize("sanction", [bar, hide])
async def test_a_sanction_leaves_a_role_vacant_until_it_is_undone(club, three, reigning, sanction):
    mod = club.member("Mod", manage_messages=True)
    await sanction(mod, three[2])
    await sanction(mod, three[0])
    assert reigning() == ["", ""]
    await undo(mod)
    assert reigning() == ["Ann", ""]


@pytest.mark.parametrize("way_out", ["forget_me", "prefer:teasing:0"])
async def test_a_loser_who_opts_out_pins_the_role_on_nobody(club, three, reigning, way_out):
    ann, ben, cy = three
    await match(club, (ann, cy, ben))
    await ben.press_id(way_out)
    assert reigning() == ["Ann", ""]
    await club.restart()
    assert reigning() == ["Ann", ""]


async def test_whoever_has_opted_out_gets_no_role_no_broom_and_no_teasing_award(club, three, reigning):
    ann, ben, cy = three
    await ben.press_id("prefer:teasing:0")
    await match(club, (ann, cy, ben), (ann, cy, ben))
    assert reigning() == ["Ann", ""]
    assert "🧹" not in club.table
    assert club.table.text.count("Ben") == 1


async def test_a_loss_and_its_role_are_exported(club, three, reigning):
    privacy = club.env.bot.services.store.privacy
    exported = await privacy.export(three[2].id)
    assert [each.get("lost") for each in exported["matches"]] == [True]
    assert [each["prize"] for each in exported["prize_roles"]] == ["scumbag"]


async def test_someone_who_sat_down_and_never_played_is_not_the_scumbag(club, three, reigning):
    *_, dee = await club.dealt(
        *three, "Dee", rounds=1, hands=["KS KH KD", "AS AH AD", "QS QH QD", "3C 4C 5C"]
    )
    while club.live:
        if dee.hand.my_turn:
            await club.wait(60)
        elif not any([await member.play_simply() for member in three]):
            await club.wait(5)
    table = club.table.view
    assert table.player(table.match.order[-1]).name == "Dee"
    assert reigning() == [club.table.winner, ""]


async def test_leaving_before_the_last_round_does_not_hand_the_broom_to_a_tied_player(club, three, reigning):
    members = await club.dealt(*three, "Dee", "Eve", rounds=3)
    *stayers, eve = members
    for _ in range(2):
        await club.finish_in_order(*members)
        if club.table.round_number == 2:
            await eve.press_id("confirm_leave:2")
        await club.wait(15)
    await club.finish_in_order(*stayers)
    assert list(club.table.view.match.totals.values())[-2:] == [0, 0]
    assert reigning() == ["Ann", "Eve"]
