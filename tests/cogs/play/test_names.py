"""What members are called, and their own settings."""

import re

import pytest

from bot.text.escaping import escaped
from bot.text.locales import languages
from tests.club import Member
from tests.cogs.speakers import set_locales


def nicknamed(club, account, nick):
    return Member(club, club.guild.add_member(club.env.create_user(account), nick=nick))


@pytest.mark.parametrize("twin", ["Sam", "sam", "S\u200bam", "🤖 Sam"])
async def test_two_members_with_one_name_are_told_apart(club, twin):
    ann, *_ = await club.lobby("Ann", nicknamed(club, "one", "Sam"), nicknamed(club, "two", twin))
    await ann.press_table("Rules")
    labels = [option["label"].lower() for option in ann.hand.menus["Remove a player"]["options"]]
    assert labels == ["sam", "sam (two)"]
    assert "am (two)" in club.table


async def test_the_account_still_shows_after_the_longest_name(club):
    await club.lobby(nicknamed(club, "one", "_" * 32), nicknamed(club, "two", "_" * 32))
    assert "… (two)" in club.table


async def test_a_new_name_shows_at_the_next_press(club):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=["", "", ""])
    club.env.backend.get_member(club.guild.id, ann.id).nick = "Annie"
    await ann.play_simply()
    assert club.pile[0] == "Annie"
    assert "by Annie" in ben.hand
    assert club.query("SELECT name FROM people WHERE user_id = ?", ann.id) == [("Annie",)]


@pytest.mark.parametrize("name", ["שרה", "علي 7", "Ann \u0663"])
def test_a_right_to_left_name_keeps_its_order_to_itself(name):
    assert escaped(name) == f"\u2068{name}\u2069"
    assert escaped(f"\u2069{name}\u202e") == f"\u2068{name}\u2069"


async def test_settings_changed_at_once_are_all_kept(club):
    (ann,) = await club.lobby("Ann")
    screen = await ann.slash("settings")
    for button in screen.buttons:
        ann.send_press(None, screen, custom_id=button["custom_id"])
    await club.settle()
    assert club.query("SELECT auto_pass, mentions, text_cards FROM preferences") == [(1, 0, 1)]


@pytest.mark.parametrize("language", languages()[1:])
async def test_a_computer_has_one_name_on_the_table_and_in_a_hand_of_another_language(
    club, monkeypatch, language
):
    set_locales(monkeypatch, "en", {"Ben": language})
    _, ben = await club.dealt("Ann", "Ben", computers=2, hands=["", "", "", ""])
    on_table, in_hand = (set(re.findall(r"🤖 (\w+)", seen.text)) for seen in (club.table, ben.hand))
    assert on_table == in_hand == {"Marlow", "Juno"}
