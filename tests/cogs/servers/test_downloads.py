"""Download: results, boards and standings as CSV."""

import codecs
import csv
import io

import discord
import pytest
import simcord

from bot.tables.store import Place
from bot.text.spreadsheets import separator_for, text_cell
from tests.cogs.daily.helpers import set_zone
from tests.cogs.moderation.test_moderation import hide
from tests.cogs.servers.past import open_activity, played, void
from tests.cogs.speakers import be_forgotten, set_locales
from tests.cogs.tournament.hall import Hall
from tests.seen import refusal

GAP = "\N{ZERO WIDTH SPACE}"
WHEN = "2030-03-20T20:30+00:00"
PLAYER, DISCORD_ID, WON = 7, 8, 12
WORDS = ("Ann", "山田太郎", "محمد علي", 'Al "Ace", Jr', "O'Neil")
NOT_WORDS = (
    "=1+1",
    "+44",
    "-5",
    "@SUM(A1)",
    "＝1+1",
    "1-2",
    "007",
    "May 1",
    "1e5",
    "true",
    "Wahr",
    "#N/A",
    "'x",
)


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


def content(club, seen):
    return club.env.backend.cdn.get(seen.message.attachments[0].url)


def rows(club, seen, separator=","):
    """The rows of a file, without its heading."""
    assert content(club, seen).startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(content(club, seen).decode("utf-8-sig")), delimiter=separator))[1:]


async def open_downloads(boss):
    await open_activity(boss)
    return await boss.press("downloads")


async def results(boss):
    await open_downloads(boss)
    return await boss.press("download_results")


async def board(boss, name, season=0):
    ((board_id,),) = boss.club.query("SELECT id FROM boards WHERE name = ? AND season = ?", name, season)
    return await boss.pick("download_board", str(board_id))


@pytest.mark.parametrize("name", WORDS)
def test_a_name_of_words_is_written_as_it_is(name):
    assert text_cell(name) == name


@pytest.mark.parametrize("name", NOT_WORDS)
def test_a_name_that_a_spreadsheet_would_change_is_kept_as_text(name):
    assert text_cell(name) == GAP + name


def test_no_formula_begins_inside_a_name_or_after_hidden_characters():
    assert text_cell('a;=B,"+C') == f'a;{GAP}=B,{GAP}"+C'
    assert text_cell("\t\r=A") == f"{GAP}=A"


def test_every_locale_of_discord_has_excels_separator():
    separators = {locale.value: separator_for(locale.value) for locale in discord.Locale}
    assert [separators[name] for name in ("en-US", "ja", "es-419", "de", "pt-BR", "no")] == [*",,,;;;"]


@pytest.mark.short_deals
async def test_a_played_match_is_downloaded_with_its_winner(club, boss, snapshot):
    assert await results(boss) == snapshot
    members = await club.dealt("Ann", "Ben", computers=1, rounds=2)
    await club.play_match(members)
    assert await open_downloads(boss) == snapshot
    file = await boss.press("download_results")
    assert file == snapshot
    found = rows(club, file)
    assert [(row[1], row[9]) for row in found] == [(number, place) for number in "12" for place in "123"]
    assert {row[DISCORD_ID] for row in found} == {"", *(f"<@{member.id}>" for member in members)}
    (winner,) = {row[PLAYER] for row in found if row[WON] == "1"}
    assert winner.endswith(club.table.winner)


async def test_names_and_times_are_written_whole_with_the_managers_separator(club, boss, monkeypatch):
    names = (*WORDS, *NOT_WORDS)
    await played(club, WHEN, *map(club.member, names))
    await set_zone(boss, "Tokyo")
    found = rows(club, await results(boss))
    assert tuple(row[PLAYER].removeprefix(GAP) for row in found) == names
    assert found[2][:7] == ["1", "1", "2030-03-21 05:30:00", "1", "cards", "", "Daifugo"]
    assert found[2][9:] == ["3", "-1", "-1", "0", ""]
    set_locales(monkeypatch, "en", {"Boss": "de"})
    assert [row[PLAYER] for row in rows(club, await results(boss), ";")] == [row[PLAYER] for row in found]


async def test_hidden_and_forgotten_members_stay_unnamed(club, boss):
    ann, ben, cy = map(club.member, ("Ann", "Ben", "Cy"))
    await played(club, WHEN, ann, ben, cy)
    await hide(boss, ann)
    await be_forgotten(ben)
    file = await results(boss)
    assert [row[DISCORD_ID] for row in rows(club, file)] == ["", "", f"<@{cy.id}>"]
    assert b"Ann" not in content(club, file)
    assert b"Ben" not in content(club, file)
    await open_downloads(boss)
    assert [row[:3] for row in rows(club, await board(boss, "rating"))] == [["1", "Cy", f"<@{cy.id}>"]]


async def test_void_matches_and_unseen_places_are_left_out(club, boss):
    ann, ben = club.member("Ann"), club.member("Ben")
    secret = club.guild.create_text_channel(
        "secret", overwrites={boss.actor: discord.PermissionOverwrite(view_channel=False)}
    )
    await void(club, boss, await played(club, WHEN, ann, ben))
    await played(club.elsewhere(secret), WHEN, ann, ben)
    await played(club.elsewhere(), WHEN, ann, ben)
    await played(club, WHEN, ann, ben, place=Place(club.guild.id, 5, secret.id))
    await played(club, WHEN, ann, ben, place=Place(club.guild.id, 6, club.channel.id, private=True))
    in_a_thread = await played(club, WHEN, ann, ben, place=Place(club.guild.id, 7, club.channel.id))
    assert {row[0] for row in rows(club, await results(boss))} == {str(in_a_thread)}


async def test_a_season_limits_results_and_boards_and_ranks_are_the_leaderboards(club, boss):
    ann, ben, cy = map(club.member, ("Ann", "Ben", "Cy"))
    await played(club, WHEN, ann, ben, rounds=2)
    await club.env.bot.services.store.seasons.end(club.guild.id, 1, 0)
    await played(club, WHEN, ben, cy)
    await played(club, WHEN, cy, ann)
    await open_downloads(boss)
    await boss.pick("download_season", "2")
    assert [row[0] for row in rows(club, await boss.press("download_results"))] == [*"2233"]
    await boss.press_id("downloads:2:0")
    wins = rows(club, await board(boss, "wins", season=2))
    assert [(row[0], row[1], row[3]) for row in wins] == [("1", "Cy", "1"), ("1", "Ben", "1")]


async def results_in_parts(boss, monkeypatch, largest):
    original = simcord.interactions.base_payload

    def limited(backend, **given):
        record, payload = original(backend, **given)
        return record, payload | {"attachment_size_limit": largest}

    monkeypatch.setattr(simcord.interactions, "base_payload", limited)
    await results(boss)
    return [
        seen for seen in boss.private if any("part" in file.filename for file in seen.message.attachments)
    ]


async def test_a_download_of_more_parts_than_one_press_can_send_says_so(club, boss, monkeypatch, snapshot):
    await played(club, WHEN, *map(club.member, WORDS), rounds=20)
    assert len(await results_in_parts(boss, monkeypatch, largest=1000)) == 4
    assert not boss.private[-1].message.attachments
    assert boss.private[-1] == snapshot


async def test_a_download_over_the_size_limit_is_split_between_rows(club, boss, monkeypatch):
    await played(club, WHEN, *map(club.member, WORDS), rounds=60)
    whole = rows(club, await results(boss))
    parts = await results_in_parts(boss, monkeypatch, largest=10_000)
    assert len(parts) == 3
    assert all(len(content(club, part)) <= 10_000 for part in parts)
    assert [row for part in parts for row in rows(club, part)] == whole
    assert len(whole) == 300


async def test_without_attach_files_the_permission_is_named(club, boss, snapshot):
    club.deny_bot(attach_files=True)
    assert refusal(await results(boss)) == snapshot


@pytest.mark.short_deals
async def test_standings_are_for_a_manager_who_sees_the_tournament(club, boss):
    outsider = club.member("Zed", manage_guild=True)
    hidden = {outsider.actor: discord.PermissionOverwrite(view_channel=False)}
    hall = Hall(club.elsewhere(club.guild.create_text_channel("cup", overwrites=hidden)))
    await hall.begin("Ann", "Ben", "Cy", format="knockout")
    assert (await open_downloads(boss)).offers("download_standings")
    await hall.end_stage()
    order = [
        entrant.name for entrant in (await club.env.bot.services.director.find(club.guild.id, 1)).standings
    ]
    await hide(boss, hall.members[order[1]])

    await open_downloads(boss)
    file = await boss.pick("download_standings", "1")
    first, second, third = rows(club, file)
    assert (first[1], first[6], second[2], third[1]) == (order[0], "1", "", order[2])
    assert order[1].encode() not in content(club, file)
    assert {row[5] for row in rows(club, await results(boss))} == {"Cup"}

    assert not (await open_downloads(outsider)).offers("download_standings")
    assert (await outsider.press_id("download_standings:0:0", "1")).refusal == "visible_tournament"


@pytest.mark.short_deals
@pytest.mark.user_install
async def test_the_manager_of_a_group_downloads_its_results(club):
    group = club.group_dm()
    ann, ben = await group.dealt("Ann", "Ben", computers=1, rounds=1)
    await group.play_match([ann, ben])
    assert not (await open_activity(ann)).offers("pick_setting:weekly_channel")
    assert len(rows(club, await results(ann))) == 3
