"""The weekly post of last week's champions."""

import discord
import pytest

from bot.boards.highlights import Story
from bot.tables.store import Place
from tests.cogs.daily.helpers import come_back_at, play_day, set_zone, tiny_day, wait_until
from tests.cogs.moderation.test_moderation import bar, hide
from tests.cogs.servers.past import open_activity, played, void
from tests.cogs.speakers import be_forgotten
from tests.cogs.tournament.hall import Hall

LAST_WEEK = "2030-03-20T20:00+00:00"


@pytest.fixture
async def boss(club):
    await come_back_at(club, "2030-03-24T10:00+00:00")
    return club.member("Boss", manage_guild=True)


async def turn_on(boss, channel):
    await open_activity(boss)
    await boss.pick("pick_setting:weekly_channel", channel)


def reviews(club):
    return [seen.given.review for seen in club.public if seen.drawn_by("weekly_screen")]


async def test_each_week_is_posted_once_across_restarts_and_a_clock_change(club, boss, snapshot):
    ann, ben = club.member("Ann"), club.member("@everyone")
    await set_zone(boss, "Berlin")
    await turn_on(boss, club.channel)
    await played(club, "2030-03-24T23:59+01:00", ann, ben, rounds=3)
    await played(club, "2030-03-25T00:00+01:00", ben, ann)
    await come_back_at(club, "2030-03-25T11:59+01:00")
    assert not club.public
    await club.wait(61)
    await club.restart()
    (post,) = club.public
    assert post == snapshot
    assert reviews(club)[0].best_story == (Story.REIGN, "Ann", 3)

    await come_back_at(club, "2030-04-01T11:59+02:00")
    assert len(club.public) == 1
    await club.wait(61)
    await set_zone(boss, "Honolulu")
    await set_zone(boss, "Auckland")
    await come_back_at(club, "2030-04-07T12:00+00:00")
    assert [review.most_wins for review in reviews(club)] == [(["Ann"], 1), (["@everyone"], 1)]
    assert "@everyone" not in club.public[-1].text

    await played(club, "2030-04-10T20:00+00:00", ann, ben)
    await wait_until(club, "2030-04-14T23:59+00:00")
    assert len(club.public) == 2, "the week between was quiet"
    await club.wait(61)
    assert len(club.public) == 3
    await ann.press("command:start", post)
    assert club.table.host == "Ann"


async def test_a_post_waits_for_the_bot_and_its_permission_and_can_be_turned_off(club, boss):
    ann, ben = club.member("Ann"), club.member("Ben")
    hall = club.elsewhere(club.guild.create_text_channel("hall"))
    await turn_on(boss, hall.channel)
    for when in (LAST_WEEK, "2030-03-27T20:00+00:00", "2030-04-03T20:00+00:00"):
        await played(club, when, ann, ben)
    hall.shut_out()
    await come_back_at(club, "2030-04-04T12:00+00:00")
    assert not hall.public
    hall.let_in()
    await club.wait(3600)
    assert len(hall.public) == 1
    await boss.press_id("switch_setting:weekly_channel:0")
    await come_back_at(club, "2030-04-09T12:00+00:00")
    assert len(hall.public) == 1


async def test_nothing_is_told_from_where_its_readers_cannot_see(club, boss):
    ann, ben = club.member("Ann"), club.member("Ben")

    def shut(name, member):
        overwrites = {member.actor: discord.PermissionOverwrite(view_channel=False)}
        return club.elsewhere(club.guild.create_text_channel(name, overwrites=overwrites))

    hall, alike, other = shut("hall", ann), shut("alike", ann), shut("other", ben)
    await turn_on(boss, hall.channel)
    for place in (club, hall, alike):
        await played(place, LAST_WEEK, ann, ben)
    for _ in range(4):
        await played(other, LAST_WEEK, ben, ann, rounds=2)
        await played(
            club, LAST_WEEK, ben, ann, rounds=2, place=Place(club.guild.id, 5, club.channel.id, True)
        )
    await come_back_at(club, "2030-03-25T12:00+00:00")
    assert reviews(hall) == [([], (["Ann"], 3), None, None)]


async def test_void_matches_and_hidden_barred_or_forgotten_members_win_nothing(club, boss):
    ann, ben, cy, dee, eli = map(club.member, ("Ann", "Ben", "Cy", "Dee", "Eli"))
    await turn_on(boss, club.channel)
    for winner in (ann, ben, cy):
        await played(club, LAST_WEEK, winner, eli, rounds=2)
    await void(club, boss, await played(club, LAST_WEEK, dee, eli, rounds=2))
    await hide(boss, ann)
    await bar(boss, ben)
    await be_forgotten(cy)
    await come_back_at(club, "2030-03-25T12:00+00:00")
    assert not club.public


@pytest.mark.short_deals
async def test_a_week_of_matches_against_computers_alone_is_quiet(club, boss):
    await turn_on(boss, club.channel)
    await club.play_match(await club.dealt("Ann", computers=2, rounds=3))
    await come_back_at(club, "2030-03-25T12:00+00:00")
    assert not reviews(club)


@pytest.mark.short_deals
async def test_a_tournament_and_the_daily_deal_have_their_champions(club, boss, snapshot):
    hall = Hall(club)
    await hall.begin("Ann", "Ben", "Cy", format="knockout")
    await hall.end_stage()
    await tiny_day(club)
    await play_day(club.member("Dee"))
    await turn_on(boss, club.channel)
    await come_back_at(club, "2030-03-25T12:00+00:00")
    (review,) = reviews(club)
    champion = (await club.env.bot.services.director.find(club.guild.id, 1)).podium[0].name
    assert (review.cups, review.daily_deal.names) == ([("Cup", champion)], ["Dee"])
    assert club.public[-1] == snapshot
