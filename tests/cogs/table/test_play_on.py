"""Play on starts new totals with the same seats and titles, and an invitation goes once it has served."""

import pytest

from bot.refusals import Reason
from bot.tables.states import Phase
from engine.events import Kind
from tests.cogs.moderation.test_moderation import bar
from tests.cogs.table.test_rematch import invitations, invited
from tests.seen import name_of

pytestmark = pytest.mark.short_deals


async def finished(club):
    """Ann, Ben, Cy and Dee, whose match ended in the order Cy, Ann, Dee, Ben, and its podium."""
    ann, ben, cy, dee = await club.dealt("Ann", "Ben", "Cy", "Dee", rounds=1, rules="daifugo")
    await club.finish_in_order(cy, ann, dee, ben)
    return ann, ben, cy, dee, club.table


def pecking_order(club):
    table = club.table.view
    return [name_of(table.player(number)) for number in table.match.order]


@pytest.mark.user_install
@pytest.mark.parametrize("on_tokens", [False, True])
async def test_one_press_each_deals_with_the_old_titles(club, on_tokens):
    club = club.server_without_bot() if on_tokens else club
    ann, ben, cy, dee, podium = await finished(club)
    for member in (ben, ann, cy):
        await member.press("play_on", podium)
    assert (club.table.phase, invited(club), len(invitations(club))) == (Phase.LOBBY, ["Dee"], 1)
    await dee.press("join", *invitations(club))
    table = club.table.view
    assert (table.phase, table.round_number, set(table.match.totals.values())) == (Phase.PLAYING, 1, {0})
    assert pecking_order(club) == ["Cy", "Ann", "Dee", "Ben"]
    assert name_of(table.at_seat(table.round.board.dealer)) == "Ben"
    paid = next(event for event in table.round.events if event.kind is Kind.PAID_TRIBUTE)
    assert (name_of(table.at_seat(paid.seat)), name_of(table.at_seat(paid.to))) == ("Ben", "Cy")
    assert not invitations(club)


async def test_leaving_the_lobby_or_a_restart_sheds_no_title_and_nobody_absent_is_dealt_in(club, snapshot):
    ann, ben, cy, _, podium = await finished(club)
    await ann.press("play_on", podium)
    assert [*invitations(club), club.table] == snapshot
    await ben.press("play_on", podium)
    await ben.slash("leave")
    await club.restart()
    for member in (ben, club.member("Zed"), cy):
        await member.press_table("join")
    await ann.press_table("deal")
    assert pecking_order(club) == ["Cy", "Ann", "Zed", "Ben"]
    assert not invitations(club)


async def test_a_president_takes_no_tribute_from_newcomers_alone(club):
    _, _, cy, _, podium = await finished(club)
    await cy.press("play_on", podium)
    for name in ("Yan", "Zed"):
        await club.member(name).press_table("join")
    await cy.press_table("deal")
    assert (club.table.phase, pecking_order(club)) == (Phase.PLAYING, [])


async def test_someone_alone_with_computers_plays_on_at_once(club):
    (ann,) = await club.dealt("Ann", computers=3, rounds=1)
    await club.play_match([ann])
    order = pecking_order(club)
    await ann.press_table("play_on")
    assert (club.table.phase, pecking_order(club)) == (Phase.PLAYING, order)
    assert ann.hand.holds_cards


async def test_who_may_not_play_on(club):
    ann, ben, cy, dee, podium = await finished(club)
    assert (await club.member("Zed").press("play_on", podium)).refusal == "_require_titles_stand"
    club.mute(ben)
    assert (await ben.press_stale("play_on", podium)).refusal == "require_may_talk"
    await bar(club.member("Mod", manage_messages=True), dee)
    assert (await dee.press("play_on", podium)).refusal == "require_not_barred"

    others = await club.dealt(ann, "Xia", "Yan", rounds=1)
    assert (await cy.press("play_on", podium)).refusal is Reason.CHANNEL_TAKEN
    await club.finish_in_order(*others)
    assert (await cy.press("play_on", podium)).refusal == "_require_titles_stand"


async def test_a_rematch_starts_level_and_its_invitation_goes_with_its_lobby(club):
    ann, *others, podium = await finished(club)
    await ann.press("rematch", podium)
    assert invitations(club)
    await ann.slash("leave")
    assert not invitations(club)
    for member in (ann, *others):
        await member.press("rematch", podium)
    await ann.press_table("deal")
    assert (club.table.phase, pecking_order(club)) == (Phase.PLAYING, [])


async def test_play_on_seats_nobody_unawares_at_the_losers_rematch(club):
    _, ben, cy, _, podium = await finished(club)
    await ben.press("rematch", podium)
    assert (await cy.press("play_on", podium)).drawn_by("_no_titles_screen")
    assert "Cy" in invited(club)
    await cy.press("join")
    assert "Cy" not in invited(club)
