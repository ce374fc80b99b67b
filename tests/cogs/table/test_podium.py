"""The podium's picture, its awards, and the small print behind its Scores button."""

import asyncio
import io

import pytest
from PIL import Image

from bot.refusals import Reason
from bot.text.computers import CHARACTERS
from bot.text.highlights import awarded
from cogs.art import lettering
from cogs.art.face_art import FACES, draw_face
from cogs.delivery.avatars import FETCH_SECONDS
from tests.cogs.boards.test_boards import match
from tests.seen import name_of

pytestmark = pytest.mark.short_deals

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def png(colour, side=256):
    saved = io.BytesIO()
    Image.new("RGB", (side, side), colour).save(saved, "PNG")
    return saved.getvalue()


def with_avatar(club, name, image):
    user = club.env.create_user(name, avatar="abc")
    club.env.backend.cdn._blobs[f"https://cdn.discordapp.com/avatars/{user.id}/abc.png?size=256"] = image
    return club.member(name, user)


def height_of(colour, club):
    """How far above the bottom of the podium's picture a colour reaches, or None if it is not there."""
    (attachment,) = club.table.message.attachments
    picture = Image.open(io.BytesIO(club.env.backend.cdn.get(attachment.url)))
    pixels = picture.load()
    rows = (
        y for y in range(picture.height) if any(pixels[x, y] == colour for x in range(0, picture.width, 4))
    )
    return next((picture.height - y for y in rows), None)


def awards(club):
    table = club.table.given.table
    return [(each.story.name, name_of(table.player(each.player)), each.figure) for each in awarded(table)]


async def test_avatars_stand_in_order_and_the_loser_is_on_the_floor(club):
    three = [with_avatar(club, *each) for each in (("Ann", png(RED)), ("Ben", png(GREEN)), ("Cy", png(BLUE)))]
    await match(club, three)
    assert height_of(RED, club) > height_of(GREEN, club) > height_of(BLUE, club)
    assert club.table.shows("Ann", "Ben", "🧹", "Cy")


@pytest.mark.parametrize(
    "image",
    [None, png(RED)[:90], b"<html>", png(RED, 2000)],
    ids=["missing", "cut short", "no image", "too wide"],
)
async def test_an_avatar_that_cannot_be_used_is_left_out(club, image):
    await match(
        club, [with_avatar(club, "Ann", image), with_avatar(club, "Ben", png(GREEN)), club.member("Cy")]
    )
    assert height_of(RED, club) is None
    assert height_of(GREEN, club)


async def test_the_podium_does_not_wait_long_for_an_avatar(club, monkeypatch):
    monkeypatch.setattr(club.env.bot.http, "get_from_cdn", lambda url: asyncio.sleep(3600))
    three = await club.dealt(with_avatar(club, "Ann", png(RED)), "Ben", "Cy", rounds=1)
    await club.finish_in_order(*three)
    await club.wait(FETCH_SECONDS)
    assert club.table.winner == "Ann"
    assert height_of(RED, club) is None


@pytest.mark.parametrize(
    ("name", "written"),
    [("Ann", "Ann"), ("🌸 Ann ✨", "Ann"), ("𝓐𝓷𝓷", "Ann"), ("José", "Jose")]
    + [(name, None) for name in ("さくら", "Дима", "ليلى", "अनु", "🌸", "")],
)
def test_a_host_with_no_fonts_writes_no_boxes(monkeypatch, name, written):
    monkeypatch.setattr(lettering, "_host_font_paths", list)
    found = lettering.lettering(name, 40)
    assert (found and found[0]) == written


async def test_three_awards_go_to_three_people(club, snapshot):
    ann, ben, cy, dee = (club.member(name) for name in ("Ann", "Ben", "Cy", "Dee"))
    await match(club, (ben, cy, dee, ann), (ann, cy, dee, ben), (ann, cy, ben, dee))
    assert awards(club) == [("COMEBACK", "Ann", 2), ("FALL", "Ben", 1), ("RUNNER_UP", "Cy", 3)]
    assert club.table == snapshot
    assert len(club.table.mentioned) == 0


async def test_no_points_win_no_medal_and_a_tie_is_explained(club, snapshot):
    await match(club, [club.member(name) for name in ("Ann", "Ben", "Cy", "Dee")])
    assert list(club.table.view.match.totals.values()) == [2, 1, 0, 0]
    assert [medal in club.table for medal in "🥇🥈🥉"] == [True, True, False]
    assert club.table == snapshot


async def test_scores_are_private_outlast_a_restart_and_stay_in_their_channel(club, snapshot):
    three = [club.member(name) for name in ("Ann", "Ben", "Cy")]
    await match(club, three, three)
    await club.restart()
    scores = await club.member("Zed").press_table("match_scores")
    assert scores.private
    assert len(scores.message.attachments) == 1
    assert len(scores.view.awards.ratings) == 3
    assert scores == snapshot
    outsider = club.elsewhere(club.guild.create_text_channel("other")).member("Yan")
    assert (await outsider.press_id("match_scores:1")).refusal is Reason.TABLE_CLOSED


def test_every_character_has_a_face_of_its_own():
    assert list(FACES) == [character.name for character in CHARACTERS]
    assert len({draw_face(name) for name in FACES}) == len(CHARACTERS)


async def test_a_computer_is_named_beside_its_face(club):
    await club.lobby("Ann", computers=2)
    written = str(club.table.components)
    assert "<:marlow_1:" in written
    assert "<:juno_1:" in written
    assert "🤖" not in written


async def test_a_missing_face_brings_back_the_robot_and_costs_no_icon(club):
    backend = club.env.backend
    backend.delete_application_emoji(list(backend.application_emojis)[-1])
    club.env.inject_error("POST", "/applications/*/emojis", status=500)
    await club.restart()
    await club.dealt("Ann", computers=2)
    written = str(club.table.components)
    assert "🤖 Marlow" in written
    assert "<:card_back_" in written
