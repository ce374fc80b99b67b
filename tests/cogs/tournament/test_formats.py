"""Each format from sign-up to podium, against scores that are kept here by the rules in the docs."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import chain

import pytest

from bot.tables.states import Source
from tests.cogs.tournament.hall import finishing_order, podiums, points_posts, posts

POINTS = {3: (14, 8, 2), 4: (14, 10, 6, 2), 5: (14, 11, 8, 5, 2)}
DAY = 24 * 3600


def names(count):
    return [f"P{number}" for number in range(1, count + 1)]


def seated(hall, tables):
    return [[member.name for member in hall.called(table)] for table in tables]


class Scorer:
    """Reads nothing but the order in which each table's one round ended."""

    def __init__(self, hall):
        self.hall, self.points, self.wins, self.met = hall, Counter(), Counter(), defaultdict(list)

    def score(self, tables, absent=()):
        for finish in map(finishing_order, tables):
            order = sorted(finish, key=lambda name: name in absent)
            people = [name for name in order if name in self.hall.members]
            for name in set(people) - set(absent):
                self.points[name] += POINTS[len(order)][order.index(name)]
                self.wins[name] += order[0] == name
                self.met[name] += [other for other in people if other != name]

    def standings(self, first=(), last=()):
        def merit(name):
            rivals = [self.points[other] for other in self.met[name]]
            return -self.points[name], -self.wins[name], -Fraction(sum(rivals), len(rivals) or 1)

        rest = sorted((name for name in self.hall.members if name not in (*first, *last)), key=merit)
        return [(name, self.points[name]) for name in (*first, *rest, *last)]


@pytest.mark.short_deals
async def test_a_game_night_of_22_with_a_no_show_a_latecomer_a_cheat_a_tie_and_two_restarts(
    club, hall, snapshot
):
    scorer = Scorer(hall)
    await hall.begin(*names(22))
    tables = hall.tables
    assert sorted(map(len, seated(hall, tables))) == [4, 4, 4, 5, 5]
    assert sorted(chain(*seated(hall, tables))) == sorted(names(22))
    assert [table.channel.name for table in tables] == snapshot

    no_show = seated(hall, tables)[0][0]
    await hall.sit(tables[0], absent=[no_show])
    await club.restart()
    assert [table.channel.id for table in hall.tables] == [table.channel.id for table in tables]
    assert (await hall.sign_up("Late")).hand == snapshot
    await hall.end_stage(absent=[no_show])
    scorer.score(tables, absent=[no_show])
    assert await hall.standings() == scorer.standings()
    assert max(Counter(scorer.points.values()).values()) > 1, "there is a tie to break"
    assert all(len(posts(table, "call_screen")) == len(points_posts(table)) == 1 for table in tables)

    await club.restart()
    assert all(len(points_posts(table)) == 1 for table in tables)
    await club.wait(60)
    assert (hall.live.view.stage, hall.live.view.stages) == (2, 4)
    tables, cheat = hall.tables, scorer.standings()[0][0]
    assert sorted(chain(*seated(hall, tables))) == sorted(set(hall.members) - {no_show})
    await hall.disqualify(cheat)
    await hall.end_stage()
    scorer.score(tables, absent=[cheat])
    assert await hall.standings() == scorer.standings(last=[cheat])

    await hall.members[no_show].press("my_table", hall.live)
    await hall.members[no_show].press("sign_up")
    await hall.organise("skip_break")
    tables = hall.tables
    assert sorted(chain(*seated(hall, tables))) == sorted(set(hall.members) - {cheat})
    await hall.end_stage()
    scorer.score(tables)

    await club.wait(60)
    tables = hall.tables
    assert hall.live.view.is_final
    assert tables[0].channel.name == snapshot
    assert set(seated(hall, tables)[0]) == set(dict(scorer.standings(last=[cheat])[:5]))
    await hall.end_stage()
    scorer.score(tables)
    final = finishing_order(tables[0])
    assert await hall.standings() == scorer.standings(first=final, last=[cheat])
    assert hall.podium == final[:3]
    assert [post.mentioned for post in posts(club, "champion_screen")] == [[hall.members[final[0]].id]]
    assert len(posts(club, "live_screen")) == 1
    assert club.public == snapshot


async def test_a_knockout_sends_two_from_each_table_to_a_final(club, hall, snapshot):
    await hall.begin(*names(8), format="knockout")
    assert not hall.live.offers("sign_up")
    tables = hall.tables
    await hall.end_stage()
    through = [name for table in tables for name in finishing_order(table)[:2]]
    loser = hall.members[finishing_order(tables[0])[-1]]
    assert (await loser.press("my_table", hall.live)).view.of_user(loser.id).knocked_out
    assert [seat.goes_on for seat in points_posts(tables[0])[0].given.table.seats] == [
        True,
        True,
        False,
        False,
    ]
    assert [loser.hand, *points_posts(tables[0]), hall.live] == snapshot

    await club.wait(60)
    (final,) = hall.tables
    assert sorted(seated(hall, [final])[0]) == sorted(through)
    await hall.end_stage()
    assert hall.podium == finishing_order(final)[:3]
    assert [name for name, _points in await hall.standings()][:4] == finishing_order(final)


async def test_a_slow_league_keeps_its_days(club, hall, snapshot):
    scorer = Scorer(hall)
    await hall.post(*names(6), format="league")
    await hall.organiser.pick("plan_days", "1")
    assert hall.live == snapshot
    await hall.organiser.press("begin")
    for stage in (1, 2, 3):
        assert (hall.live.view.stage, hall.live.view.stages) == (stage, 3)
        tables = hall.tables
        await club.wait(3600)
        assert all(Source.TIMEOUT not in table.table.view.sources for table in tables)
        await hall.end_stage()
        scorer.score(tables)
        await club.wait(60)
    assert await hall.standings() == scorer.standings()
    assert hall.podium == [name for name, _points in scorer.standings()[:3]]


async def test_a_league_table_is_dealt_when_all_are_ready_and_closes_if_they_never_are(club, hall, snapshot):
    await hall.post("Ann", "Ben", "Cy", format="league")
    await hall.organiser.pick("plan_league", "ready")
    await hall.organiser.press("begin")
    (table,) = hall.tables
    for count, player in enumerate(hall.called(table)):
        assert hall.ready == count
        await player.press("tournament_ready", table.mentions[0])
    assert [(each.round_number, each.rounds) for each in hall.live.view.tables] == [(1, 4)]
    await hall.end_stage(absent=hall.members)  # Having been ready, they are not no-shows.
    points = dict(zip(finishing_order(table), POINTS[3], strict=True))

    await club.wait(60)
    (table,) = hall.tables
    for player in hall.called(table):
        if player.name != "Cy":
            await player.press("tournament_ready", table.mentions[0])
    await club.wait(7 * DAY)
    assert [seat.place for seat in hall.live.view.tables[0].seats] == [None] * 3
    assert hall.live == snapshot
    assert dict(await hall.standings()) == {
        "Ann": points["Ann"] + 8,
        "Ben": points["Ben"] + 8,
        "Cy": points["Cy"],
    }

    await club.restart()
    await club.wait(60)
    (table,) = hall.tables
    assert {member.name for member in hall.called(table)} == {"Ann", "Ben"}
    for player in hall.called(table):
        await player.press("tournament_ready", table.mentions[0])
    await hall.end_stage()
    last = dict(zip(finishing_order(table), POINTS[3], strict=True))
    totals = {name: points[name] + (8 + last[name] if name in last else 0) for name in points}
    standings = await hall.standings()
    assert dict(standings) == totals
    assert hall.podium == [name for name, _points in standings]
    assert totals[hall.podium[0]] == max(totals.values())
    assert [post.mentioned for post in posts(club, "champion_screen")] == [[hall.members[hall.podium[0]].id]]


@pytest.mark.short_deals
async def test_those_who_play_their_match_out_are_told_what_happens_next(club, hall, snapshot):
    await hall.post(*names(6), format="league")
    await hall.organiser.pick("plan_days", "1")
    await hall.organiser.press("begin")
    table = hall.tables[0]
    assert not table.table.offers("join")
    players = await hall.sit(table)
    await hall.play_until(players, lambda: points_posts(table))
    assert points_posts(table)[0] == snapshot
    assert podiums(table)[0].actions == players[0].hand.actions == ["my_table", "match_scores", "review"]
    assert await players[0].press("my_table") == snapshot
    assert hall.live.view.tables[0].seats[0].entrant.name == finishing_order(table)[0]
    assert hall.live == snapshot
    assert not re.search("[♠♥♦♣]", hall.live.text)
