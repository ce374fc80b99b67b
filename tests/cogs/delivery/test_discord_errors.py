"""Discord misbehaving."""

import asyncio
from datetime import timedelta

import aiohttp
import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite

from bot.refusals import Reason
from tests.club import open_club
from tests.seen import refusal

EDITS = ("PATCH", "/channels/*/messages/*")
POSTS = ("POST", "/channels/*/messages")


@pytest.fixture
async def players(club):
    return await club.dealt("Ann", "Ben", "Cy", hands=["3S 9S", "4S", "5S"])


def writes(club):
    return [request for request in club.env.http_requests if request.path.startswith("/channels/")]


def status(club):
    return club.query("SELECT status, json_extract(state, '$.ending') FROM matches")[0]


async def lead(club, ann):
    """Ann plays her first card, and a few seconds go by."""
    ann.send_press(ann.hand.plays[0], ann.hand)
    await club.wait(3)


@pytest.mark.parametrize("code", [10062, 40060])
async def test_a_late_answer_is_not_retried_but_the_hand_is_redrawn(club, players, code):
    ann = players[0]
    club.env.inject_error("POST", "/interactions/*", status=404, code=code)
    before = len([request for request in club.env.http_requests if "callback" in request.path])
    await lead(club, ann)
    assert len([request for request in club.env.http_requests if "callback" in request.path]) == before + 1
    assert ann.hand.awaited == ["Ben"]


@pytest.mark.parametrize(("http", "code"), [(404, 10015), (401, 50027), (404, 10008)])
async def test_a_dead_hand_is_forgotten_and_its_player_mentioned(club, players, http, code):
    ann, ben, _ = players
    club.env.inject_error("PATCH", "/webhooks/*", status=http, code=code, times=2)
    await lead(club, ann)
    (mention,) = club.mentions
    assert (await ben.press("hand", mention)).my_turn


@pytest.mark.parametrize("trouble", [aiohttp.ServerDisconnectedError, ConnectionResetError, TimeoutError])
async def test_solo_hand_is_dropped_silently_never_but_is_redrawn(tmp_path, trouble):
    async with open_club(tmp_path / "a.db", computer_delay=5) as club:
        (ann,) = await club.dealt("Ann", computers=2, hands=["3S 9S", "4S", "5S"])
        await ann.press(ann.hand.plays[0])
        club.installs.lost_connections += [("PATCH webhooks", trouble)] * 3
        await club.wait(60)
        assert not club.installs.lost_connections
        assert ann.hand.my_turn


async def test_a_hand_that_keeps_failing_brings_a_mention_and_is_redrawn_later(club, players):
    ann, ben, _ = players
    club.env.inject_error("PATCH", "/webhooks/*", status=503, times=None)
    await lead(club, ann)
    assert [mention.mentioned for mention in club.mentions] == [[ben.id]]
    club.env.backend.faults.clear()
    await club.wait(10)
    assert ben.hand.my_turn


@pytest.mark.parametrize("http", [500, 503, 429])
async def test_the_table_catches_up_after_server_errors(club, players, http):
    club.env.inject_error(*EDITS, status=http, times=3)
    await lead(club, players[0])
    assert players[1].hand.my_turn
    assert (club.table.awaited, club.table.moves_made) == (["Ann"], 0)
    await club.wait(20)
    assert club.pile == ("Ann", "3♠")


@pytest.mark.parametrize("trouble", [ConnectionResetError(), aiohttp.ServerDisconnectedError(), "silence"])
async def test_resets_and_silence_hold_up_no_move(club, players, monkeypatch, trouble):
    ann, ben, _ = players

    async def broken(*arguments, **options):
        if trouble == "silence":
            await asyncio.sleep(300)
        raise trouble

    with monkeypatch.context() as patch:
        patch.setattr(club.env.bot.http, "request", broken)
        await lead(club, ann)
        ben.send_press("pass", ben.hand)
        await club.wait(1)
        assert "Ben" in ann.hand.passed
    await club.wait(40)
    assert club.table.passed == ["Ben"]


async def test_a_deleted_table_comes_back_but_not_for_ever(club, players):
    moderator = club.member("Mod", manage_messages=True)
    for _ in range(4):
        await moderator.actor.delete(club.table.message)
    assert not club.public
    await players[0].play_simply()
    await players[1].slash("table")
    assert club.pile == ("Ann", "3♠")


@pytest.mark.parametrize(("http", "code"), [(404, 10008), (400, 50083), (429, 30046)])
async def test_a_table_that_cannot_be_edited_is_posted_again(club, players, http, code):
    old = club.table
    club.env.inject_error(*EDITS, status=http, code=code)
    await lead(club, players[0])
    assert club.table.id != old.id
    assert club.pile == ("Ann", "3♠")


async def test_a_locked_thread_pauses_the_table(club, players):
    club.env.inject_error(*EDITS, status=403, code=160005)
    await lead(club, players[0])
    await club.wait(600)
    assert players[1].hand.paused
    await players[1].press("hand")
    assert "▶️ **Ben**" in club.table


@pytest.mark.parametrize("code", [10003, 10004])
async def test_a_channel_that_discord_says_is_gone_closes_the_table(club, players, code):
    club.env.inject_error(*EDITS, status=404, code=code)
    await lead(club, players[0])
    assert status(club) == ("closed", "channel_gone")


@pytest.mark.short_deals
async def test_a_deleted_channel_keeps_its_results(club, players):
    await club.play_round(players)
    club.env.backend.delete_channel(club.channel.id)
    await club.settle()
    assert status(club) == ("closed", "channel_gone")
    assert "Ann" in await players[0].slash("leaderboard", club.guild.create_text_channel("new"))


@pytest.mark.parametrize(("outage", "expected"), [(True, "open"), (False, "closed")])
async def test_losing_a_server_closes_its_tables_unless_it_is_an_outage(club, players, outage, expected):
    club.env.backend.emit(
        "GUILD_DELETE", {"id": str(club.guild.id), **({"unavailable": True} if outage else {})}
    )
    await club.settle()
    assert status(club)[0] == expected


async def test_a_lost_permission_stops_writes_and_is_named(club, players):
    ann, ben, cy = players
    overwrites = club.env.backend.get_channel(club.channel.id).overwrites
    overwrites.append(
        Overwrite(club.env.backend.bot_user.id, 1, 0, discord.Permissions(view_channel=True).value)
    )
    await lead(club, ann)
    refused = len(writes(club))
    await club.wait(30)
    assert "**View Channel**" in await ben.press("hand")
    assert len(writes(club)) == refused
    overwrites.clear()
    await cy.press("hand")
    await ann.play_simply()
    assert club.pile == ("Ann", "3♠")


@pytest.mark.parametrize("code", [50035, 200000, 200001, 240000])
async def test_a_rejected_message_goes_again_without_emojis_or_names(club, players, code):
    for route in (EDITS, ("PATCH", "/webhooks/*"), ("POST", "/interactions/*")):
        club.env.inject_error(*route, status=400, code=code)
    await lead(club, players[0])
    for seen in (club.table, players[0].hand, players[1].hand):
        assert "Player 1" in seen
        assert "<:" not in seen
        assert "Ben" not in seen
    await players[1].press("pass")
    await players[2].press("pass")
    for seen in (club.table, *(player.hand for player in players)):
        assert "Player " not in seen


async def test_a_name_that_is_always_rejected_does_not_double_every_edit(club, players):
    edit, rejected = club.env.backend.edit_message, []

    def automod(channel_id, message_id, changes, **more):
        if message_id == table.id and "Ben" in str(changes):
            rejected.append(message_id)
            raise BackendError(400, 200000, "blocked")
        return edit(channel_id, message_id, changes, **more)

    table, club.env.backend.edit_message = club.table, automod
    for _ in range(15):
        await club.step(players)
    assert len(rejected) == 4
    assert "Player 2" in club.table


@pytest.mark.short_deals
async def test_one_tables_failure_leaves_another_alone(club, players):
    club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=500, times=None)
    await lead(club, players[0])
    await club.wait(10)
    other = club.elsewhere()
    await other.play_match(await other.dealt("Dee", computers=2, rounds=1))
    assert other.table.winner


async def test_nobody_times_out_before_they_could_know(club, players):
    ann, ben, _ = players
    club.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015, times=2)
    club.env.inject_error("*", "/channels/*", status=503, times=None)
    await lead(club, ann)
    await club.wait(100)
    club.env.backend.faults.clear()
    await club.wait(65)
    assert str(ben.id) in club.mentions[0]
    assert "Ben" not in ann.hand.passed
    await club.wait(10)
    assert "Ben" in ann.hand.passed


async def test_a_server_has_only_so_many_tables(tmp_path):
    async with open_club(tmp_path / "a.db", tables_per_server=1) as club:
        (ann,) = await club.lobby("Ann")
        assert (await ann.slash("start", thread=True)).refusal is Reason.TOO_MANY_TABLES
        assert not club.channel.threads
        await club.elsewhere().lobby("Ben")


async def test_a_flood_of_presses_is_refused_and_then_forgiven(club, players):
    ben = players[1]
    answers = [await ben.slash("help") for _ in range(101)]
    assert not answers[90].refusal
    assert answers[-1].refusal == "_admit"
    assert not (await players[0].slash("help")).refusal
    await club.wait(5)
    assert not (await ben.slash("help")).refusal


@pytest.mark.short_deals
async def test_a_podium_that_could_not_be_posted_arrives_after_a_restart(club):
    members = await club.dealt("Ann", "Ben", "Cy", rounds=1)
    club.env.inject_error(*POSTS, status=503, times=None)
    await club.play_until(members, lambda: status(club)[0] == "closed")
    assert not club.table.winner
    club.env.backend.faults.clear()
    for _ in range(2):
        await club.restart()
        assert [bool(seen.winner) for seen in club.public] == [False, True]


async def test_a_refusal_that_no_permission_explains_is_told(club, snapshot):
    (ann,) = await club.lobby("Ann")
    club.env.inject_error(*POSTS, status=403, code=160005, times=None)
    await ann.slash("table")
    assert refusal(await ann.slash("table")) == snapshot


async def test_no_turn_runs_out_while_the_gateway_is_down(club, players):
    club.env.bot.dispatch("shard_disconnect", 0)
    await club.wait(600)
    assert (club.table.awaited, club.table.moves_made) == (["Ann"], 0)
    with club.env._bot_scope():  # The scheduler looks at the clock, which must be the bot's.
        club.env.bot.dispatch("shard_resumed", 0)
    await club.wait(60)
    assert club.pile == ("Ann", "3♠")


@pytest.mark.parametrize("seconds_asleep", [20, 45, 8 * 3600])
async def test_a_turn_gets_back_the_time_for_which_the_host_slept(club, players, seconds_asleep):
    await club.wait(10)
    club.env.backend.clock._epoch += timedelta(seconds=seconds_asleep)
    with club.env._bot_scope():
        club.env.bot.dispatch("shard_resumed", 0)
    await club.wait(55)
    assert (club.table.awaited, club.table.moves_made) == (["Ann"], 0)
    await club.wait(40)
    assert club.pile == ("Ann", "3♠")


async def test_a_turn_whose_clock_rings_late_has_another_minute(club, players):
    club.env.backend.advance_clock(600)
    await club.wait(55)
    assert (club.table.awaited, club.table.moves_made) == (["Ann"], 0)
    await club.wait(10)
    assert club.pile == ("Ann", "3♠")


def lose_an_answer(club, meanwhile):
    """The next post lands, but its answer is lost. Discord answers its nonce with it from then on."""
    http, made = club.env.bot.http, {}
    request = http.request

    async def losing(route, **given):
        nonce = (given.get("json") or {}).get("nonce")
        if nonce in made:
            return made[nonce]
        reply = await request(route, **given)
        if nonce and not made:
            made[nonce] = reply
            meanwhile()
            raise aiohttp.ServerDisconnectedError
        return reply

    http.request = losing


async def test_a_retried_table_is_brought_up_to_date(club, players):
    ann, _, cy = players
    lose_an_answer(club, lambda: ann.send_press(ann.hand.plays[0], ann.hand))
    await cy.slash("table")
    await club.wait(10)
    (table,) = club.public
    assert table.pile == ("Ann", "3♠")


async def test_a_retried_mention_for_a_past_turn_is_deleted(club, players):
    ann, ben, _ = players
    lose_an_answer(club, lambda: ann.send_press(ann.hand.plays[0], ann.hand))
    await club.wait(35)
    assert club.pile == ("Ann", "3♠")
    assert not club.mentions
    await club.wait(30)
    assert [mention.mentioned for mention in club.mentions] == [[ben.id]]


@pytest.mark.parametrize("code", [None, 50083, 30046])
async def test_a_table_that_cannot_be_read_shows_no_running_turn(club, players, code):
    await club.wait(30)
    assert club.mentions
    club.query("UPDATE matches SET state = '{}'")
    if code:
        club.env.inject_error(*EDITS, status=400, code=code)
    await club.restart()
    await club.wait(10)
    (notice,) = club.public
    assert notice.drawn_by("lost_screen")
    assert not notice.buttons
    await club.lobby("Dee")
    assert club.table.host == "Dee"


@pytest.mark.short_deals
async def test_a_past_rounds_result_that_is_rejected_goes_again_plainly(club, players):
    await club.play_round(players)
    first = club.table
    for member in players[:2]:
        await member.press("next_round")
    club.env.inject_error("PATCH", f"/channels/*/messages/{first.id}", status=400, code=240000)
    await players[2].press("next_round")
    past = club.public[0]
    assert past.id == first.id
    assert "Player 1" in past
    assert not past.offers("next_round")
