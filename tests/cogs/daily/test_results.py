"""Par, and what follows from it: the result, the rating, other people's play and sharing."""

import json
import multiprocessing
from types import SimpleNamespace

from bot.daily.computer_replies import position_key
from bot.daily.scores import Entry, solo_rating
from engine.cards import parse_cards
from engine.players import Level
from engine.players.levels import COMPUTERS
from engine.records import Record
from tests.club import open_club
from tests.cogs.daily.helpers import DAY, NEVER, begin, play_day, records, short_deck, tiny_day
from tests.cogs.leaks import cards_on
from tests.cogs.moderation.test_moderation import hide
from tests.cogs.reviews.rounds import split_the_pair
from tests.seen import refusal


def replies_in(record):
    rounds = Record.model_validate(record).rounds()
    for round_, (seat, _, move) in zip(rounds, (m.partition(" ") for m in record["moves"]), strict=False):
        if seat != "0":
            yield position_key(round_.position, int(seat)), move


async def test_a_day_with_par(tmp_path, caplog, snapshot):
    async with open_club(tmp_path / "a.db", workers=0, computer_delay=NEVER) as club:
        await tiny_day(club)
        ann, ben, cy = club.member("Ann"), club.member("*Ben*"), club.member("Cy")
        early = await play_day(ann)
        assert not early.given.result.entry.pars
        assert early == snapshot
        assert not early.offers("daily_share")

        # Par is taken up again after a restart, and goes on after its worker dies.
        club.settings = club.settings.model_copy(update={"computer_delay": 60, "workers": 1})
        await club.restart()
        await club.wait(60)
        (worker,) = multiprocessing.active_children()
        worker.kill()
        worker.join()
        await club.wait(3600)
        assert "A worker failed" in caplog.text
        pars, deals, par_moves = map(
            json.loads, club.query("SELECT pars, deals, par_moves FROM daily_days")[0]
        )
        stored = dict(club.query("SELECT position, move FROM daily_replies"))
        for par, deal, moves in zip(pars, deals, par_moves, strict=True):
            assert Record.model_validate({**deal, "moves": moves}).round().position.out.index(0) == par
            assert set(replies_in({**deal, "moves": moves})) <= stored.items()

        result = await ann.slash("daily")
        places = [
            Record.model_validate(record).round().position.out.index(0) for record in records(club, ann)
        ]
        rating = solo_rating([Entry(0, 4, places, pars, True, True)])
        assert (result.given.result.entry.places, result.given.result.entry.pars) == (
            tuple(places),
            tuple(pars),
        )
        assert result.shows(9 - sum(places), 9 - sum(pars), rating)
        assert result == snapshot
        assert result.id_of("review") == "review:1:0"

        await ann.press("daily_share")
        (shared,) = club.public
        assert shared.shows(9 - sum(places), 9 - sum(pars))
        assert shared == snapshot
        assert not cards_on(shared)
        assert (await cy.press("daily", shared)).offers("daily_play")
        assert not cards_on(cy.hand)
        await cy.press("daily_board")
        assert (await cy.pick("pick_daily_board", "rating 739617")).shows(rating, "Ann")

        assert (await cy.slash("stats", member=ann.actor)).shows(rating)

        await play_day(ben, pick=-1)
        await ann.slash("daily")
        compared = await ann.press("daily_line")
        assert compared.view.place == pars[0]
        assert cards_on(await ann.press("daily_move:1:0:0")) == set(parse_cards(" ".join(deals[0]["hands"])))
        await ann.press("daily_line:2")
        theirs = await ann.pick("pick_daily_line", "2")
        assert "\\*Ben\\*" in theirs
        assert [compared, theirs] == snapshot
        assert refusal(await cy.press_id(theirs.id_of("daily_line:1"))) == snapshot

        await club.wait(2 * DAY)
        assert club.query("SELECT * FROM daily_replies") == []
        assert (await ann.press_id(f"daily_line:{theirs.view.day}:2:2")).text == theirs.text
        await ann.press_id("forget_me")
        assert len(club.query("SELECT * FROM daily_ratings")) == 1

        await short_deck(club)
        assert (await begin(cy)).holds_cards  # These deals are chosen in a real worker.


async def test_stats_show_the_solo_rating_beside_the_rest_unless_their_owner_is_hidden(tmp_path, snapshot):
    async with open_club(tmp_path / "a.db", workers=0) as club:
        (ann,) = await split_the_pair(club, "Ann")
        assert (await ann.slash("stats")).view.solo is None
        club.query("INSERT INTO daily_ratings SELECT id, guild_id, 1234 FROM people")
        assert (await ann.slash("stats")).shows(1234)
        assert ann.hand == snapshot
        moderator = club.member("Mod", manage_messages=True)
        await hide(moderator, ann)
        assert refusal(await moderator.slash("stats", member=ann.actor)) == snapshot


async def test_a_fault_in_the_expert_logs_no_card_and_the_next_player_has_par_begun_again(
    tmp_path, monkeypatch, caplog
):
    def fail(view, rng):
        raise ValueError("cannot play QS")

    monkeypatch.setitem(COMPUTERS, Level.EXPERT, SimpleNamespace(choose=fail))
    async with open_club(tmp_path / "a.db", workers=0) as club:
        await tiny_day(club)
        for name in ("Ann", "Ben"):
            await begin(club.member(name))
        assert caplog.text.count("has no par until its next player (ValueError)") == 2
        assert "cannot play QS" not in caplog.text
        caplog.clear()
