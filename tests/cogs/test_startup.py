"""What the bot does once it has logged in: commands and card emojis."""

import simcord

from bot.app import create_bot
from tests.club import Club, Deck


def requests(club, method, ending):
    return [r for r in club.env.http_requests if r.method == method and r.path.endswith(ending)]


async def test_commands_and_emojis_go_up_once(club):
    await club.restart()
    assert len(requests(club, "PUT", "/commands")) == 1
    assert len(requests(club, "POST", "/emojis")) == 53


async def test_changed_commands_and_missing_emojis_go_up_again(club):
    backend = club.env.backend
    backend.find_command("president", None, type=1)["options"].pop()
    backend.delete_application_emoji(next(iter(backend.application_emojis)))
    await club.restart()
    assert len(requests(club, "PUT", "/commands")) == 2
    assert len(requests(club, "POST", "/emojis")) == 54


async def test_cards_are_text_until_their_emojis_are_there(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "/applications/*/emojis", status=500)
    await club.restart()
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["10H", "", ""])
    assert "`10♥`" in ann.hand
    await club.wait(61)
    assert "<:10H_" in ann.hand


async def test_the_factory_reads_the_environment_and_needs_no_token(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("PRESIDENT_DATABASE", str(tmp_path / "new" / "game.db"))
    monkeypatch.setenv("PRESIDENT_COMPUTER_DELAY", "0")
    bot = create_bot()
    async with simcord.run(bot) as env:
        club = Club(env, bot.settings, Deck())
        (ann,) = await club.dealt("Ann", computers=2)
        assert "Your turn" in ann.hand
        assert club.query("PRAGMA journal_mode") == [("wal",)]
