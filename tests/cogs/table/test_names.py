"""What members are called, and their own settings."""

import sys

import pytest
import regex

from bot.text.escaping import escaped, one_line
from bot.text.locales import languages
from tests.club import Member
from tests.cogs.speakers import set_locales
from tests.seen import refusal


def nicknamed(club, account, nick):
    return Member(club, club.guild.add_member(club.env.create_user(account), nick=nick))


@pytest.mark.parametrize("twin", ["Sam", "sam", "S\u200bam", "🤖 Sam", "Sam\u3164", "Sam\ufe0f"])
async def test_two_members_with_one_name_are_told_apart(club, twin):
    ann, *_ = await club.lobby("Ann", nicknamed(club, "one", "Sam"), nicknamed(club, "two", twin))
    await ann.press_table("rules")
    labels = [option["label"].lower() for option in ann.hand.menu("remove_player")["options"]]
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
    assert "Annie" in ben.hand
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
    on_table, in_hand = (
        {name for name in ("Marlow", "Juno") if name in seen} for seen in (club.table, ben.hand)
    )
    assert on_table == in_hand == {"Marlow", "Juno"}


BLANKS = [
    *(
        "\u3164",
        "\u2800",
        "\uffa0",
        "\u115f\u1160",
        "\u17b5",
        "\u034f",
        "\u200d",
        "\ufe0f",
        "\u180b",
        "\u2065",
    ),
    *("\U0001d159", "\U000e0100", "\U000e0fff", "\u0301", "\u2800 \u200b\u3164\ufe0f", "🤖\ufe0f"),
]


@pytest.mark.parametrize("nick", BLANKS, ids=ascii)
async def test_blank_nickname_gets_a_name(club, nick, snapshot):
    ann, kim = await club.lobby("Ann", nicknamed(club, "kim", nick))
    assert "kim" in club.table
    assert refusal(await kim.slash("stats")) == snapshot
    await ann.press_table("rules")
    assert [option["label"] for option in ann.hand.menu("remove_player")["options"]] == ["kim"]


def test_no_character_that_unicode_calls_ignorable_or_a_space_makes_a_name():
    every = "".join(map(chr, range(sys.maxunicode + 1)))
    blank = regex.findall(r"[\p{Default_Ignorable_Code_Point}\p{White_Space}\p{Cc}\p{Cf}]", every)
    assert len(blank) > 4000
    assert [character for character in blank if one_line(character)] == []
    assert one_line("".join(blank)) == ""


@pytest.mark.parametrize(
    "name", ["❤️", "👩‍👩‍👧", "1️⃣", "🏳️‍🌈 Zoë", "Zoe\u0308", "김민수", "प्रिया", "葛\U000e0100城", "⠁⠃", "🩷", "_"]
)
def test_a_name_that_shows_is_left_whole(name):
    assert one_line(name) == name


async def test_a_blank_name_for_rules_a_power_or_a_tournament_is_no_name(club, snapshot):
    boss = await club.house(powers=[{"rank": "9", "effect": "skip", "name": "\u2800"}], titles=["\u3164"] * 6)
    assert boss.hand.text == snapshot
    assert refusal(await boss.press_id("save_as:1", typed="\u3164\u2800")) == snapshot
    assert (await boss.press_id("name_power:1:9:0:skip", typed="\u3164")).offers("ask_power_name")
    await boss.slash("tournament", name="\u3164")
    assert "\u3164" not in club.public[-1]
    assert club.public[-1] == snapshot


async def test_what_an_earlier_release_stored_with_hidden_characters_is_still_found(club):
    await club.house("daifugo")
    club.query(
        "UPDATE servers SET settings = json_set(settings, '$.rule_sets[#-1].name', ?)", "Fri\u2800day\u3164"
    )
    for typed in ("Fri\u2800day\u3164", "fri day"):
        (ann,) = await club.lobby(f"Ann{len(typed)}", rules=typed)
        assert "Fri day" in club.table
        await ann.press_table("leave")
