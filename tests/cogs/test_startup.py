"""What the bot does once it has logged in: commands and card emojis."""

import asyncio

import pytest

from bot.app import create_bot
from cogs.art.emojis import IMAGES
from tests.club import Club, Deck, open_club
from tests.quick_env import QuickEnv


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "president.db", first_start=True) as opened:
        yield opened


def requests(club, method, ending):
    return [r for r in club.env.http_requests if r.method == method and r.path.endswith(ending)]


async def test_commands_and_emojis_go_up_once(club):
    await club.restart()
    assert len(requests(club, "PUT", "/commands")) == 1
    assert len(requests(club, "POST", "/emojis")) == len(IMAGES)


async def test_changed_commands_and_missing_emojis_go_up_again(club):
    backend = club.env.backend
    backend.find_command("president", None, type=1)["options"].pop()
    backend.delete_application_emoji(next(iter(backend.application_emojis)))
    await club.restart()
    assert len(requests(club, "PUT", "/commands")) == 2
    assert len(requests(club, "POST", "/emojis")) == len(IMAGES) + 1


async def test_cards_are_text_until_their_emojis_are_there(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "/applications/*/emojis", status=500)
    await club.restart()
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["10H", "", ""])
    assert "`10♥`" in ann.hand
    await club.wait(61)
    assert "<:10H_" in ann.hand


async def test_an_application_with_only_the_cards_uses_them_at_once_and_gains_the_icons(club):
    backend = club.env.backend
    for emoji_id in list(backend.application_emojis)[53:]:
        backend.delete_application_emoji(emoji_id)
    cards = set(backend.application_emojis)
    club.env.inject_error("POST", "/applications/*/emojis", status=500)
    await club.restart()
    (ann,) = await club.dealt("Ann", computers=2, hands=["10H", "", ""])
    assert "<:10H_" in ann.hand
    await club.play_round([ann])
    assert not any("<:crown_" in str(seen.components) for seen in club.public)
    await club.wait(61)
    assert any("<:crown_" in str(seen.components) for seen in club.public)
    assert cards < set(backend.application_emojis)
    assert len(backend.application_emojis) == len(IMAGES)


async def test_the_factory_reads_the_environment_and_needs_no_token(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("PRESIDENT_DATABASE", str(tmp_path / "new" / "game.db"))
    monkeypatch.setenv("PRESIDENT_COMPUTER_DELAY", "0")
    bot = create_bot()
    env = QuickEnv(bot)
    await env.start()
    try:
        club = Club(env, bot.settings, Deck())
        (ann,) = await club.dealt("Ann", computers=2)
        assert ann.hand.my_turn
        assert club.query("PRAGMA journal_mode") == [("wal",)]
    finally:
        await env.shutdown()


@pytest.mark.parametrize("changed", [{"contexts": [0, 1]}, {"integration_types": [0, 1]}, {"contexts": None}])
async def test_other_contexts_or_install_types_are_synced_away(club, changed):
    club.env.backend.find_command("president", None, type=1).update(changed)
    await club.restart()
    assert len(requests(club, "PUT", "/commands")) == 2


@pytest.mark.parametrize(("method", "status"), [("PUT", 400), ("PUT", 403), ("PUT", 429), ("GET", 503)])
async def test_a_failed_sync_leaves_the_commands_that_discord_has(club, method, status, snapshot):
    options = club.env.backend.find_command("president", None, type=1)["options"]
    options.append({"type": 1, "name": "retired", "description": "From another version"})
    club.env.inject_error(method, "/applications/*/commands", status=status)
    await club.restart()
    (ann,) = await club.dealt("Ann", computers=2)
    assert ann.hand.my_turn
    assert await ann.slash("retired") == snapshot
    # SimCord counts it as an error although it was answered.
    assert "retired" in str(club.env._errors.pop())


async def test_rate_limits_never_make_the_emoji_upload_give_up(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "/applications/*/emojis", status=429, times=25)
    await club.restart()
    for _ in range(26):
        await club.wait(60)
    assert len(club.env.backend.application_emojis) == len(IMAGES)


async def test_the_emoji_upload_waits_out_a_limit_of_an_hour(club, monkeypatch):
    club.env.backend.delete_application_emoji(next(iter(club.env.backend.application_emojis)))
    http = type(club.env.bot.http)
    request = http.request

    async def limited(client, route, **given):
        if route.method == "POST":
            await asyncio.sleep(3600)
        return await request(client, route, **given)

    monkeypatch.setattr(http, "request", limited)
    await club.restart()
    await club.wait(3600)
    assert len(club.env.backend.application_emojis) == len(IMAGES)
