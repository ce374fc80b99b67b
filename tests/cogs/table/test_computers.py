"""Computer players at a table, and hints."""

import json
import multiprocessing

import pytest

from engine.players import Level
from tests.club import open_club
from tests.seen import refusal


def saved(club):
    return json.loads(club.query("SELECT state FROM matches")[0][0])


async def test_the_lobby_offers_three_levels_and_the_ladders_rungs(club):
    (ann,) = await club.lobby("Ann", computers=1)
    assert club.seat("Marlow").level is Level.NORMAL
    await ann.set_level("easy")
    assert ann.hand.options("choose_level") == ["easy", "normal", "expert", *"12345678"]
    await ann.press_table("add_computer")
    assert [club.seat(name).level for name in ("Marlow", "Juno")] == [Level.EASY] * 2


async def test_computers_take_as_long_over_a_pass_as_over_a_play(tmp_path):
    async with open_club(tmp_path / "a.db", computer_delay=5) as club:
        (ann,) = await club.dealt("Ann", computers=2, hands=["KS KH KD KC 3S", "AS 2S", "AH 2H"])
        await ann.slash("play", cards="k k k k")
        for made in (1, 2):
            await club.wait(4.9)
            assert len(saved(club)["round"]["moves"]) == made
            await club.wait(0.1)
        await ann.slash("play", cards="3s")
        await club.wait(4.9)
        assert len(saved(club)["round"]["moves"]) == 4


async def test_an_expert_thinks_in_a_worker_and_a_dead_one_stops_nothing(tmp_path, caplog):
    async with open_club(tmp_path / "a.db", workers=1) as club:
        ann, _ = members = await club.lobby("Ann", "Ben", computers=1)
        await ann.set_level("expert")
        await ann.press_table("deal")
        await club.play_until(members, lambda: "computer" in saved(club)["sources"])
        workers = multiprocessing.active_children()
        assert workers
        for worker in workers:
            worker.kill()
            worker.join()
        await club.play_until(members, lambda: saved(club)["sources"].count("computer") > 2)
        assert "plays without searching" in caplog.text


async def test_with_no_free_worker_an_expert_plays_on(tmp_path):
    async with open_club(tmp_path / "a.db", workers=0) as club:
        members = await club.lobby("Ann", computers=2, rounds=1)
        await members[0].set_level("expert")
        await members[0].press_table("deal")
        await club.play_match(members)
        assert (await members[0].slash("leaderboard")).view.board == "computers expert"


async def test_a_hint_gives_a_move_that_is_on_a_button(club, snapshot):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", rules="daifugo", hands=["3D", "", ""])
    hinted = await ann.press("hint")
    assert str(hinted.given.hint.move) in hinted.moves
    assert hinted == snapshot
    assert saved(club)["round"]["moves"] == []


async def test_a_server_turns_hints_off(club, snapshot):
    (ann,) = await club.dealt("Ann", computers=2, hands=["", "", ""])
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    before = ann.hand
    await boss.press("switch_setting:hints")
    assert not ann.hand.offers("hint")
    assert refusal(await ann.press_stale("hint", before)) == snapshot
    await ann.slash("stop")
    await club.dealt(ann, computers=2, hands=["", "", ""])
    assert ann.hand.offers("choose")
    assert not ann.hand.offers("hint")


@pytest.mark.short_deals
async def test_normal_avoids_a_last_foul(club):
    """With two players left, the computer holds 6♥ and the joker, which as a pair would put it last."""
    hands = ["3S 4S 5S 3D", "9C 2D 6H JK", "4C 7D 10D QC"]
    ann, ben = await club.dealt("Ann", "Ben", computers=1, rounds=1, rules="federation", hands=hands)
    await ann.slash("play", cards="3s 4s 5s")
    await club.play_match([ann, ben])
    assert not club.tables[0].view.round.board.demoted
