"""Each format from sign-up to podium, against scores that are kept here by the rules in the docs."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import chain

import pytest

from tests.cogs.tournament.hall import finishing_order, said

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


def podium(hall):
    return re.findall(r"^[🥇🥈🥉] .*\*\*(\w+)\*\*", hall.live.text, re.MULTILINE)


@pytest.mark.short_deals
async def test_a_game_night_of_22_with_a_no_show_a_latecomer_a_cheat_a_tie_and_two_restarts(club, hall):
    scorer = Scorer(hall)
    await hall.begin(*names(22))
    tables = hall.tables
    assert sorted(map(len, seated(hall, tables))) == [4, 4, 4, 5, 5]
    assert sorted(chain(*seated(hall, tables))) == sorted(names(22))
    assert [table.channel.name for table in tables] == [f"Table {n} · stage 1 · Cup" for n in range(1, 6)]

    no_show = seated(hall, tables)[0][0]
    await hall.sit(tables[0], absent=[no_show])
    await club.restart()
    assert [table.channel.id for table in hall.tables] == [table.channel.id for table in tables]
    assert "from the next stage" in (await hall.sign_up("Late")).hand
    await hall.end_stage(absent=[no_show])
    scorer.score(tables, absent=[no_show])
    assert await hall.standings() == scorer.standings()
    assert max(Counter(scorer.points.values()).values()) > 1, "there is a tie to break"
    assert all(
        len(said(table, "is being dealt")) == len(said(table, "Tournament points")) == 1 for table in tables
    )

    await club.restart()
    assert all(len(said(table, "Tournament points")) == 1 for table in tables)
    await club.wait(60)
    assert "Stage 2 of 4" in hall.live
    tables, cheat = hall.tables, scorer.standings()[0][0]
    assert sorted(chain(*seated(hall, tables))) == sorted(set(hall.members) - {no_show})
    await hall.disqualify(cheat)
    await hall.end_stage()
    scorer.score(tables, absent=[cheat])
    assert await hall.standings() == scorer.standings(last=[cheat])

    await hall.members[no_show].press("My table", hall.live)
    await hall.members[no_show].press("Come back")
    await hall.organise("Skip the break")
    tables = hall.tables
    assert sorted(chain(*seated(hall, tables))) == sorted(set(hall.members) - {cheat})
    await hall.end_stage()
    scorer.score(tables)

    await club.wait(60)
    tables = hall.tables
    assert tables[0].channel.name == "Final table · Cup"
    assert set(seated(hall, tables)[0]) == set(dict(scorer.standings(last=[cheat])[:5]))
    await hall.end_stage()
    scorer.score(tables)
    final = finishing_order(tables[0])
    assert await hall.standings() == scorer.standings(first=final, last=[cheat])
    assert podium(hall) == final[:3]
    assert len(said(club, f"🏆 <@{hall.members[final[0]].id}> wins **Cup**!")) == 1
    assert len(said(club, "### Cup")) == 1


async def test_a_knockout_sends_two_from_each_table_to_a_final(club, hall):
    await hall.begin(*names(8), format="knockout")
    assert "Sign up" not in hall.live.labels
    tables = hall.tables
    await hall.end_stage()
    through = [name for table in tables for name in finishing_order(table)[:2]]
    loser = hall.members[finishing_order(tables[0])[-1]]
    assert "knocked out" in await loser.press("My table", hall.live)
    assert said(tables[0], "Tournament points")[0].text.count("goes on") == 2

    await club.wait(60)
    (final,) = hall.tables
    assert sorted(seated(hall, [final])[0]) == sorted(through)
    await hall.end_stage()
    assert podium(hall) == finishing_order(final)[:3]
    assert [name for name, _points in await hall.standings()][:4] == finishing_order(final)


async def test_a_slow_league_keeps_its_days(club, hall):
    scorer = Scorer(hall)
    await hall.post(*names(6), format="league")
    await hall.organiser.pick("Length of a stage", "1 day a stage")
    assert "About 3 days" in hall.live
    await hall.organiser.press("Begin")
    for stage in (1, 2, 3):
        assert f"Stage {stage} of 3" in hall.live
        tables = hall.tables
        await club.wait(3600)
        assert all("ran out of time" not in table.table for table in tables)
        await hall.end_stage()
        scorer.score(tables)
        await club.wait(60)
    assert await hall.standings() == scorer.standings()
    assert podium(hall) == [name for name, _points in scorer.standings()[:3]]


async def test_a_league_table_is_dealt_when_all_are_ready_and_closes_if_they_never_are(club, hall):
    await hall.post("Ann", "Ben", "Cy", format="league")
    await hall.organiser.pick("How tables play", "When all are ready")
    await hall.organiser.press("Begin")
    (table,) = hall.tables
    for count, player in enumerate(hall.called(table)):
        assert f"{count} of 3 ready" in hall.live
        await player.press("Ready", table.mentions[0])
    assert "round 1 of 4" in hall.live
    await hall.end_stage(absent=hall.members)  # Having been ready, they are not no-shows.
    points = dict(zip(finishing_order(table), POINTS[3], strict=True))

    await club.wait(60)
    (table,) = hall.tables
    for player in hall.called(table):
        if player.name != "Cy":
            await player.press("Ready", table.mentions[0])
    await club.wait(7 * DAY)
    assert "not played" in hall.live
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
        await player.press("Ready", table.mentions[0])
    await hall.end_stage()
    last = dict(zip(finishing_order(table), POINTS[3], strict=True))
    totals = {name: points[name] + (8 + last[name] if name in last else 0) for name in points}
    standings = await hall.standings()
    assert dict(standings) == totals
    assert podium(hall) == [name for name, _points in standings]
    assert totals[podium(hall)[0]] == max(totals.values())
    assert len(said(club, f"🏆 <@{hall.members[podium(hall)[0]].id}> wins **Cup**!")) == 1


@pytest.mark.short_deals
async def test_those_who_play_their_match_out_are_told_what_happens_next(club, hall):
    await hall.post(*names(6), format="league")
    await hall.organiser.pick("Length of a stage", "1 day a stage")
    await hall.organiser.press("Begin")
    table = hall.tables[0]
    assert "Join" not in table.table.labels
    players = await hall.sit(table)
    await hall.play_until(players, lambda: said(table, "Tournament points"))
    assert "when the other tables finish, <t:" in said(table, "Tournament points")[0]
    assert said(table, "wins!")[0].labels == players[0].hand.labels == ["Tournament", "Review"]
    assert "when the other tables finish" in await players[0].press("Tournament")
    assert f"· {finishing_order(table)[0]}\n" in hall.live
    assert not re.search("[♠♥♦♣]", hall.live.text)
