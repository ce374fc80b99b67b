"""Nothing that a player does to a table improves their own result, and only those dealt in have a say.

Between two new players, the winner of a round is rated 1069 and the loser 963.
"""

import pytest

from bot.refusals import Reason
from bot.tables.states import Ending, Presence, Unplaced, Vacancy
from bot.text.refusals import concession_warning
from tests.cogs.boards.test_boards import assert_rebuild_changes_nothing, match, rows
from tests.cogs.speakers import be_forgotten
from tests.cogs.table.test_seats import leave, saved
from tests.cogs.tournament.hall import rounds_in_order
from tests.seen import refusal

STRONG = "2S 2H 2D 2C AS AH AD AC"


def ratings(club):
    sql = "SELECT name, rating FROM rating_history JOIN people ON id = person_id ORDER BY round_id"
    return dict(club.query(sql))


def rounds(club):
    return club.query("SELECT count(*) FROM rounds")[0][0]


def credited(club):
    return club.query("SELECT name FROM matches JOIN people ON people.id = winner_id")


async def remove(remover, name):
    await remover.slash("rules")
    await remover.press("host_controls")
    await remover.pick("remove_player", name)


async def lose(club, loser, others=(), until=None):
    """The loser passes whenever that is allowed, and the others play."""
    played = rounds(club)
    until = until or (lambda: rounds(club) > played)
    for _ in range(500):
        if until():
            return
        for other in others:
            if await other.play_simply():
                break
        else:
            if "pass" in loser.hand.moves:
                await loser.press("pass")
            elif not await loser.play_simply():
                await club.wait(60)
    raise AssertionError("play did not get there")


@pytest.mark.short_deals
async def test_a_removed_player_finishes_the_round_and_the_host_takes_the_loss(club):
    ann, ben = await club.dealt("Ann", "Ben", computers=1, rounds=3, hands=["", "", STRONG])
    await remove(ann, "Ben")
    await ann.slash("hand")
    await lose(club, ann, [ben])
    assert ratings(club) == {"Ann": 963, "Ben": 1069}
    await club.wait(15)
    assert len(saved(club)["match"]["seating"]) == 3
    assert saved(club)["departed"][0]["vacancy"] == "removed"
    assert (ben.hand.refusal, ben.hand.actions) == (Reason.REMOVED, [])
    assert (await ben.press_table("join")).refusal is Reason.REMOVED


@pytest.mark.short_deals
async def test_a_host_who_removed_a_rival_cannot_win_and_every_screen_names_who_did(club, snapshot):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=1)
    await remove(ann, "Ben")
    await ann.slash("hand")
    await club.finish_in_order(ann, cy, ben)
    assert club.table.winner == "Cy"
    assert club.seat("Ann").unplaced is Unplaced.CONCEDED
    assert club.table == snapshot
    assert [past.winner for past in (await ann.slash("history")).given.page.matches] == ["Cy"]
    assert (await rows(cy, "wins"))[0] == (1, "Cy", "1", 1)
    await assert_rebuild_changes_nothing(club)


@pytest.mark.short_deals
async def test_removing_a_stranger_or_someone_away_costs_the_host_nothing(club):
    ann, _ = await club.dealt("Ann", "Ben", computers=1, rounds=1, hands=[STRONG, "", ""])
    await club.member("Troll").press_table("join")
    await remove(ann, "Troll")
    await ann.slash("hand")
    while club.seat("Ben").presence is Presence.HERE:
        await ann.play_simply() or await club.wait(60)
    await remove(ann, "Ben")
    assert club.seat("Ben").vacancy is Vacancy.REMOVED
    await ann.slash("hand")
    await club.play_match([ann])
    assert club.table.winner == "Ann"
    assert ratings(club) == {}


@pytest.mark.parametrize(("hands", "rated"), [(["", "", STRONG], {"Ann": 963}), ([STRONG, "", ""], {})])
@pytest.mark.short_deals
async def test_a_moderator_removes_at_once_and_can_only_lose_by_it(club, hands, rated):
    ann = club.member("Ann", manage_messages=True)
    await club.dealt(ann, "Ben", computers=1, rounds=1, hands=hands)
    await remove(ann, "Ben")
    assert club.seat("Ben").vacancy is Vacancy.REMOVED
    await ann.slash("hand")
    await (lose(club, ann) if rated else club.play_match([ann]))
    assert ratings(club) == rated
    assert club.table.winner == "Marlow"
    assert (await ann.slash("history")).given.page.matches[0].winning_computer == club.seat("Marlow").nickname
    await assert_rebuild_changes_nothing(club)


async def test_a_moderator_with_no_seat_can_remove_the_host(club):
    _, ben, _ = await club.dealt("Ann", "Ben", "Cy")
    await remove(club.member("Mod", manage_messages=True), "Ann")
    assert (await ben.slash("rules")).offers("host_controls")


@pytest.mark.short_deals
async def test_a_leaver_whose_seat_wins_is_not_crowned_and_gives_nobody_a_win_over_that_seat(club):
    ann, ben = await club.dealt("Ann", "Ben", computers=1, rounds=1, hands=["", "", STRONG])
    await leave(ben)
    await lose(club, ann)
    assert club.table.winner == "Marlow"
    assert (club.table.view.match.totals[club.seat("Ben").number], club.seat("Ben").unplaced) == (
        2,
        Unplaced.ABSENT,
    )
    assert ratings(club) == {"Ann": 963, "Ben": 963}
    assert credited(club) == []


@pytest.mark.short_deals
async def test_leaving_after_going_out_is_not_walking_out(club, snapshot):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=1, hands=[STRONG, "", ""])
    await club.play_until([ann, ben, cy], lambda: ann.hand.is_out)
    assert await ann.slash("leave") == snapshot
    await ann.press("confirm_leave")
    await club.play_match([ben, cy])
    assert club.table.winner == "Ann"
    assert credited(club) == [("Ann",)]


@pytest.mark.short_deals
async def test_a_seat_that_is_away_for_a_whole_round_is_vacated(club):
    ann, ben = await club.dealt("Ann", "Ben", computers=1, rounds=0)
    await lose(club, ann, until=lambda: rounds(club) == 3)
    sql = "SELECT number, absent FROM rounds JOIN placings ON round_id = id WHERE player = 2"
    assert club.query(sql) == [(1, 1), (2, 1)]
    assert (await ben.slash("hand")).refusal is Reason.AWAY_TOO_LONG
    await ben.press_table("join")
    assert saved(club)["players"][-1]["number"] == 2


@pytest.mark.short_deals(cards=21)
async def test_whoever_comes_back_has_their_total_even_at_a_locked_table(club):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=3)
    await club.finish_in_order(ben, ann, cy)
    await leave(ben)
    await ann.slash("rules")
    await ann.press("host_controls")
    await ann.press("lock")
    await club.wait(15)
    await club.restart()
    await ben.press_table("join")
    for member in (ann, cy):
        await member.slash("hand")
    await club.play_round([ann, cy])
    await club.wait(15)
    assert saved(club)["match"]["totals"]["1"] == 2
    assert 1 in saved(club)["match"]["seating"]


@pytest.mark.short_deals(cards=21)
async def test_everyone_who_played_stays_in_the_standings(club, snapshot):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=2)
    await club.finish_in_order(ben, ann, cy)
    await leave(ben)
    await club.wait(15)
    await club.play_match([ann, cy])
    assert "Ben" in club.table.standings
    assert club.seat("Ben").unplaced is Unplaced.ABSENT
    assert club.table == snapshot


async def test_newcomers_have_no_vote_do_not_host_and_start_no_clock(club):
    (ann,) = await club.dealt("Ann", computers=2)
    strangers = [club.member(name) for name in ("Xia", "Yan")]
    for stranger in strangers:
        await stranger.press_table("join")
    for stranger in strangers:
        assert (await stranger.slash("stop")).refusal is Reason.NOT_DEALT_IN
    await club.wait(301)
    assert "timeout" not in saved(club)["sources"]
    await strangers[0].slash("hand")
    assert club.table.paused
    await leave(ann)
    assert not (await strangers[0].slash("rules")).offers("host_controls")
    await strangers[0].slash("start")
    assert club.table.host == "Xia"


async def test_a_waiting_newcomer_does_not_keep_an_abandoned_table_playing(club):
    *_, eve = await club.dealt("Ann", "Ben", "Cy", "Dee", "Eve", rules="uecda", rounds=0)
    await leave(eve)
    await club.member("Fay").press_table("join")
    await eve.press_table("join")
    await club.wait(3 * 3600)
    assert club.table.paused
    assert rounds(club) == 0


@pytest.mark.parametrize("escape", ["stop", "leave and replace", "leave and wait", "sleep", "be forgotten"])
@pytest.mark.short_deals
async def test_the_last_human_cannot_escape_a_round_that_others_were_dealt_into(club, escape, snapshot):
    ann, ben = await club.dealt("Ann", "Ben", computers=1, rounds=5, hands=["", "", STRONG])
    await lose(club, ann, [ben], lambda: ben.hand.is_out)
    await leave(ben)
    if escape == "stop":
        assert await ann.slash("stop") == snapshot
    elif escape == "be forgotten":
        await ann.slash("privacy")
        await ann.press("ask_to_forget")
        await ann.press("forget_me")
    elif escape != "sleep":
        await leave(ann)
    await (ann.slash("start") if escape == "leave and replace" else club.wait(25 * 3600))
    assert club.query("SELECT status FROM matches WHERE id = 1") == [("closed",)]
    assert club.query("SELECT player FROM placings WHERE absent") == [(0,)]
    assert ratings(club)["Ben"] == 1069


async def test_a_majority_is_of_everyone_dealt_in(club):
    ann, ben, cy, dee = await club.dealt("Ann", "Ben", "Cy", "Dee")
    await leave(dee)
    await ben.slash("stop")
    await cy.slash("stop")
    assert club.table.view.votes_needed == 1
    await ann.slash("stop")
    assert club.table.view.ending is Ending.STOPPED
    assert rounds(club) == 0


async def test_a_member_opens_three_tables_at_most(club, snapshot):
    zed = club.member("Zed")
    channels = [club.guild.create_text_channel(f"room-{number}") for number in range(4)]
    for channel in channels[:3]:
        await zed.slash("start", channel)
    await club.restart()
    assert refusal(await zed.slash("start", channels[3]), Reason.TOO_MANY_OPENED) == snapshot
    assert refusal(await zed.slash("start", thread=True), Reason.TOO_MANY_OPENED) == snapshot
    assert not club.channel.threads
    assert (await club.member("Ann").slash("start")).is_hand
    await zed.slash("stop", channels[0])
    assert (await zed.slash("start", channels[3])).is_hand


@pytest.mark.parametrize(("names", "can_be_replaced"), [(["Ann"], True), (["Ann", "Cy"], False)])
async def test_an_idle_lobby_of_one_gives_way(club, names, can_be_replaced):
    await club.lobby(*names, computers=1)
    ben = club.member("Ben")
    assert (await ben.slash("start")).refusal is Reason.CHANNEL_TAKEN
    await club.wait(300)
    assert (await ben.slash("start")).refusal is (None if can_be_replaced else Reason.CHANNEL_TAKEN)
    assert club.table.host == ("Ben" if can_be_replaced else "Ann")


@pytest.mark.parametrize("action", ["rules", "add_computer"])
@pytest.mark.parametrize("idle", [200, 400])
async def test_an_active_host_keeps_the_lobby(club, action, idle):
    ann, ben = await club.lobby("Ann", "Ben", computers=1)
    await club.wait(idle)
    await ann.press_table(action)
    await club.wait(200)
    assert (await ben.press_table("deal")).refusal is Reason.NOT_HOST


@pytest.mark.parametrize("command", [("rules", {}), ("play", {"cards": "joker"}), ("pass", {}), ("help", {})])
async def test_any_press_ends_being_away(club, command):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["", "", ""])
    await club.wait(60)
    await ben.press("pass")
    await cy.press("pass")
    await club.wait(60)
    assert saved(club)["players"][0]["presence"] == "away"
    await ann.slash(command[0], **command[1])
    assert saved(club)["players"][0]["presence"] == "here"


@pytest.mark.short_deals
async def test_ranks_in_an_ended_season_outlast_a_forgotten_champion(club):
    ann, ben, cy = (club.member(name) for name in ("Ann", "Ben", "Cy"))
    await match(club, (ann, ben, cy))
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await boss.press("monthly_seasons")
    await boss.press("ask_to_end_season")
    await boss.press("end_season")
    await match(club, (ann, ben, cy))
    before = await rows(ben, season=1)
    await ann.slash("privacy")
    await ann.press("ask_to_forget")
    await ann.press("forget_me")
    assert (await rows(ben, season=1))[-2:] == before[1:]
    assert "Ann" not in ben.hand
    assert [row[:2] for row in await rows(ben)] == [(1, "Ben"), (2, "Cy")]
    await assert_rebuild_changes_nothing(club)


@pytest.mark.short_deals
async def test_moderator_ending_practice_kills_others_match_no_more(club):
    await club.dealt("Ann", "Ben", "Cy")
    mo = club.member("Mo", manage_messages=True)
    await mo.slash("practice")
    assert not (await mo.slash("stop")).offers("overrule")
    assert club.query("SELECT count(*) FROM matches WHERE status = 'open'") == [(2,)]


@pytest.mark.short_deals
@pytest.mark.parametrize("permission", ["manage_messages", "manage_guild"])
async def test_a_moderator_or_manager_with_no_seat_is_asked_and_then_stops_at_once(
    club, permission, snapshot
):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy")
    mo = club.member("Mo", **{permission: True})
    assert await mo.slash("stop") == snapshot
    await mo.press("overrule")
    await mo.submit(text="wrong channel")
    assert (club.table.view.ending, rounds(club)) == (Ending.STOPPED, 0)
    assert "wrong channel" in await ann.press_table("rulings")


@pytest.mark.short_deals
async def test_a_moderator_who_stops_an_endless_match_that_they_lead_gives_it_up_and_the_round_counts(club):
    mo = club.member("Mo", manage_messages=True)
    ann, _mo, ben = await club.dealt("Ann", mo, "Ben", rounds=0)
    for _ in range(2):
        await rounds_in_order(club, (mo, ann, ben), 1)
    question = await mo.slash("stop")
    assert concession_warning(tournament=False) in question
    assert question.offers("vote_to_stop")
    await mo.press("overrule")
    assert rounds(club) == 3
    assert credited(club) == [("Ann",)]
    assert club.seat("Mo").unplaced is Unplaced.CONCEDED


@pytest.mark.short_deals
async def test_a_moderator_who_removes_the_leader_and_only_then_joins_cannot_win(club):
    _ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rounds=2)
    mo = club.member("Mo", manage_messages=True)
    await remove(mo, "Ann")
    await mo.press_table("join")
    await club.play_round([ben, cy])
    await club.wait(15)
    await rounds_in_order(club, (mo, ben, cy), 1)
    assert credited(club) != [("Mo",)]
    assert club.seat("Mo").unplaced is Unplaced.CONCEDED


@pytest.mark.parametrize("remover", ["Ann", "Mo"])
async def test_forgetting_beats_a_removal_neither_by_a_host_nor_by_a_moderator(club, remover):
    ann, _ben, troll = await club.dealt("Ann", "Ben", "Troll")
    await remove(ann if remover == "Ann" else club.member("Mo", manage_messages=True), "Troll")
    await be_forgotten(troll)
    await club.restart()
    assert (await troll.press_table("join")).refusal is Reason.REMOVED
    assert club.query("SELECT * FROM people WHERE user_id = ?", troll.id) == []
    await club.wait(2 * 86400)
    assert club.query("SELECT * FROM sanctions") == []


@pytest.mark.short_deals
async def test_a_party_is_not_rated_and_its_podium_says_what_decided_it(club, snapshot):
    await club.play_match(await club.dealt("Ann", "Ben", "Cy", rules="party", rounds=2))
    assert club.table == snapshot
    assert ratings(club) == {}
