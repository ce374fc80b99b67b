"""History, replays and privacy."""

import json
import re
import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import discord
import pytest
import simcord

from engine.records import replay
from tests.seen import refusal

DAY = 24 * 3600
CARD = r"\b(?:(?:[2-9JQKA]|10)[SHDC]|JK)\b"


def download(club, seen):
    return club.env.backend.cdn.get(seen.message.attachments[0].url).decode()


def everything(club):
    tables = club.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {table: club.query(f"SELECT * FROM {table}") for (table,) in tables}


@pytest.fixture
async def members(club):
    """One round finished, and the second in play."""
    members = await club.dealt("Annabel", "Ben", rules="daifugo", computers=1)
    assert not (await members[0].slash("history")).offers("replay")
    await club.play_round(members)
    await club.wait(15)
    return members


async def test_a_finished_round_is_replayed_with_all_hands_open(club, members, snapshot):
    zed = club.member("Zed")
    assert await zed.slash("history") == snapshot
    assert len((await zed.press("replay")).cards) == 53
    assert (await zed.press("replay:2")).view.step == 1
    assert zed.hand == snapshot
    assert (await zed.press("replay:4")).view.step > 1
    end = await zed.press("replay:3")
    assert end.view.steps[end.view.step].over
    assert end == snapshot
    (line,) = download(club, await zed.press("download_match")).splitlines()
    assert replay(line)["turn"] is None
    assert sorted(json.loads(line)["players"]) == ["Annabel", "Ben", "Marlow"]
    assert refusal(await zed.press_stale("", end, "replay:1:2:0:open")) == snapshot


async def test_history_is_only_for_those_who_can_see_the_channel(club, snapshot):
    ann, zed = club.member("Ann"), club.member("Zed")
    hidden = {zed.actor: discord.PermissionOverwrite(view_channel=False)}
    ann.club = inside = club.elsewhere(club.guild.create_text_channel("secret", overwrites=hidden))
    await inside.play_match(await inside.dealt(ann, computers=8, rounds=1))
    ann.club = club
    await ann.slash("history")
    replaying = await ann.press("replay")
    assert len(replaying.cards) == 104

    own = await zed.slash("history")
    assert not own.offers("replay")
    for action in ("replay:2", "download_match"):
        assert refusal(await zed.press_stale("", own, replaying.id_of(action))) == snapshot


async def mine(club, member):
    await member.slash("privacy")
    return download(club, await member.press("download_mine"))


async def test_download_mine_has_my_cards_moves_and_channels_and_nobody_elses(club, members):
    ann = members[0]
    for member in members:
        await member.slash("hand")
    for _ in range(4):
        await club.step(members)
    text = await mine(club, ann)
    data = json.loads(text)
    assert [person["name"] for person in data["people"]] == ["Annabel"]
    assert "Ben" not in text
    assert max(map(len, text.splitlines())) < 100

    ((record, seat, place),) = club.query(
        "SELECT record, seat, place FROM rounds JOIN placings ON id = round_id WHERE person_id = 1"
    )
    state = json.loads(club.query("SELECT state FROM matches")[0][0])
    (finished,), (match,), (_rating,) = data["rounds"], data["matches"], data["ratings"]
    assert finished["place"] == place + 1
    assert finished["channel"] == match["channel"] == str(club.channel.id)
    cards = []
    for told, stored, own in [
        (finished, json.loads(record), seat),
        (match["unfinished_round"], state["round"], state["match"]["seating"].index(0)),
    ]:
        moves = [move[2:] for move in stored["moves"] if move.startswith(f"{own} ")]
        assert moves
        assert (told["cards_dealt"], told["moves"]) == (stored["hands"][own], moves)
        cards += re.findall(CARD, " ".join([told["cards_dealt"], *moves]))
    assert sorted(re.findall(CARD, text)) == sorted(cards)


async def test_download_mine_keeps_secret_what_a_computer_gave_away_for_a_leaver(club):
    await club.house(seven_pass=True)
    ann, _, _ = await club.dealt("Ann", "Ben", "Cy", hands=["7S 7H", "", ""])
    await ann.slash("play", cards="7s 7h")
    await ann.slash("leave")
    await ann.press("confirm_leave")
    (match,) = json.loads(await mine(club, ann))["matches"]
    assert match["unfinished_round"]["moves"] == ["7H 7S", "give (computer)"]


@pytest.mark.short_deals
async def test_download_mine_has_my_settings_changes_and_words(club):
    boss = await club.house(titles=["Tsar", "Duke", "", "Serf", "Oaf", "Worm"])
    await boss.slash("settings")
    await boss.press("prefer:text_cards")
    data = json.loads(await mine(club, boss))
    assert data["preferences"] == [
        {"automatic_passing": False, "mentions": True, "text_cards": True, "teasing": True}
    ]
    saved, made_default = (change["changed"] for change in data["changes_to_settings"])
    assert saved[0]["to"]["changes"]["titles"][0] == "Tsar"
    assert made_default == [{"setting": "default_id", "from": 0, "to": 1}]

    members = await club.dealt("Ann", "Ben", "Cy")
    await club.play_until(members, lambda: any(member.hand.offers("decree") for member in members))
    (president,) = (member for member in members if member.hand.offers("decree"))
    await president.press("decree")
    await president.press("ask_proclamation")
    await president.submit(text="No pointing")
    assert [member for member in members if "No pointing" in await mine(club, member)] == [president]


@pytest.mark.parametrize(("largest", "in_parts"), [(3500, False), (1100, True)])
async def test_a_download_too_large_for_discord_comes_zipped(club, members, monkeypatch, largest, in_parts):
    ann, payload = members[0], simcord.interactions.base_payload
    whole = json.loads(await mine(club, ann))

    def with_small_uploads(*given, **named):
        record, data = payload(*given, **named)
        return record, {**data, "attachment_size_limit": largest}

    monkeypatch.setattr(simcord.interactions, "base_payload", with_small_uploads)
    await ann.slash("privacy")
    seen = len(ann.private)
    await ann.press("download_mine")
    files = [club.env.backend.cdn.get(each.message.attachments[0].url) for each in ann.private[seen:]]
    assert (len(files) > 1) is in_parts
    assert max(map(len, files)) <= largest
    parts = [json.loads(ZipFile(BytesIO(file)).read("president-my-data.json")) for file in files]
    assert {name: [item for part in parts for item in part[name]] for name in whole} == whole


@pytest.mark.short_deals
@pytest.mark.parametrize("restarts", [False, True])
async def test_a_forgotten_name_leaves_the_files_once_a_reader_lets_go(club, members, restarts, snapshot):
    ann, path = members[0], club.settings.database

    def stored():
        return b"".join(file.read_bytes() for file in (path, path.with_name(f"{path.name}-wal")))

    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        await ann.slash("privacy")
        await ann.press("ask_to_forget")
        assert await ann.press("forget_me") == snapshot
        await club.wait(10)
        if restarts:
            await club.restart()
        assert b"Annabel" in stored()
        reader.execute("COMMIT")
        await club.wait(10)
        assert b"Annabel" not in stored()
        assert ann.id.to_bytes(8) not in stored()
        assert b"Ben" in stored()


@pytest.mark.short_deals
async def test_forgetting_leaves_no_id_or_name_and_others_results_whole(club, members, snapshot):
    ann, ben = members
    elsewhere = club.elsewhere().member("Annabel", ann.actor.user, manage_guild=True)
    await elsewhere.slash("server")
    await elsewhere.press("server_channels")
    await elsewhere.pick("pick_setting:threads", "never")
    await ann.slash("settings")
    await ann.press("prefer:text_cards")
    bens = club.query("SELECT * FROM scores WHERE person_id = 2")

    await ann.slash("privacy")
    await ann.press("ask_to_forget")
    assert "Annabel" in str(everything(club))
    await ann.press("forget_me")
    assert club.query("SELECT * FROM scores WHERE person_id = 2") == bens
    assert "Annabel" not in club.table

    await club.play_round([ben])
    await club.restart()
    stored = str(everything(club)).encode() + b"".join(
        p.read_bytes() for p in club.settings.database.parent.iterdir()
    )
    assert b"Annabel" not in stored
    assert str(ann.id).encode() not in stored
    assert club.query("SELECT DISTINCT person_id FROM scores") == [(2,)]
    await ben.slash("history")
    assert "Annabel" not in await ben.press("replay")
    assert ben.hand == snapshot


@pytest.mark.short_deals
@pytest.mark.parametrize("returns", [False, True])
async def test_a_server_that_removed_the_bot_is_purged_after_thirty_days(club, members, returns):
    other = club.elsewhere()
    await other.lobby("Dee")
    guild = club.env.backend.get_guild(club.guild.id)
    club.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await club.wait(29 * DAY)
    assert club.query("SELECT count(*) FROM rounds") == [(1,)]
    if returns:
        await club.restart()
    await club.wait(2 * DAY)
    filled = {table for table, rows in everything(club).items() if rows}
    assert ("rounds" in filled) if returns else filled == {"people", "matches", "heartbeats"}
    assert (str(guild.id) in str(everything(club))) is returns
