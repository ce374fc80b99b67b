"""Whatever would destroy something that a person made or was playing asks first, and says what will go."""

import json

import pytest

from tests.club import open_club
from tests.cogs.house_rules.editing import newest, played, save_as, switch
from tests.cogs.house_rules.test_decrees import first_out
from tests.cogs.practice.helpers import play_to
from tests.cogs.reviews.rounds import reviewed

TITLES = ["Boss", "Deputy", "", "Clerk", "Intern", "Mop"]
AMBULANCE = {"rank": "9", "count": 2, "effect": "clear", "name": "Siren"}


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "president.db", workers=0) as opened:
        opened.rng.dealt = 12
        yield opened


@pytest.fixture
def ann(club):
    return club.member("Ann")


def open_tables(club):
    return [row[0] for row in club.query("SELECT id FROM matches WHERE status = 'open'")]


def rule_sets(club):
    return json.loads(club.query("SELECT settings FROM servers")[0][0])["rule_sets"]


@pytest.mark.parametrize(
    "option", [{"rules": "daifugo"}, {"rounds": 5}, {"computers": 2}, {"level": "easy"}], ids=str
)
async def test_practice_with_an_option_asks_before_it_ends_the_open_match(club, ann, option):
    first = await ann.slash("practice")
    question = await ann.slash("practice", **option)
    assert "President · round 1 of 3" in question
    assert open_tables(club) == [1]
    assert (await ann.press("Carry on")).text == first.text
    assert open_tables(club) == [1]


async def test_the_answer_opens_what_was_asked_for_even_after_a_restart(club, ann):
    await club.house("daifugo", jack_back=True)
    await ann.slash("practice", rules="french")
    await ann.slash("practice", rules="Imported rules", rounds=7, computers=4, level="easy")
    await club.restart()
    assert "Imported rules · round 1 of 7" in await ann.press("End it and start")
    assert open_tables(club) == [2]
    menu = await ann.press("Menu")
    assert "Level: easy" in menu
    assert menu.text.count("🤖") == 4


async def test_an_old_answer_does_not_end_a_later_match(club, ann):
    await ann.slash("practice")
    old = await ann.slash("practice", rounds=5)
    await ann.slash("practice", rounds=6)
    await ann.press("End it and start")
    assert "round 1 of 6" in await ann.press("End it and start", old)
    assert open_tables(club) == [2]


async def test_an_answer_about_deleted_rules_ends_nothing(club, ann):
    boss = await club.house("daifugo")
    await ann.slash("practice", rules="french")
    await ann.slash("practice", rounds=2)
    await boss.press("Delete")
    await boss.press("Delete")
    assert "has been deleted" in await ann.press("End it and start")
    assert open_tables(club) == [1]


async def test_the_practice_that_a_taken_channel_offers_asks_too(club, ann):
    await ann.slash("practice")
    await club.lobby("Ben", "Cy")
    await ann.slash("start", rules="daifugo")
    assert "End your practice match" in await ann.press("Practice")
    assert open_tables(club) == [1, 2]
    assert "Daifugo" in await ann.press("End it and start")
    assert open_tables(club) == [2, 3]


async def test_a_rematch_from_an_old_podium_asks(club, ann):
    await ann.slash("practice", rounds=1, computers=2)
    podium = await play_to(ann, "Rematch")
    assert "round 1 of 4" in await ann.slash("practice", rounds=4)  # A finished match needs no question.
    assert "round 1 of 4" in await ann.press_stale("Rematch", podium)
    assert open_tables(club) == [2]
    assert "round 1 of 1" in await ann.press_id("replace_with_rematch:2:1:normal")


async def test_practice_on_a_solo_podium_asks(club, ann):
    await club.dealt(ann, computers=2, rounds=1)
    await club.play_match([ann])
    await ann.slash("practice", rules="daifugo")
    assert "Daifugo · round 1 of 3" in await ann.press_table("Practice")
    assert open_tables(club) == [2]
    assert "President · round 1 of 3" in await ann.press("End it and start")


async def test_try_again_asks_only_once_the_open_second_try_has_been_played_in(club, ann):
    club.rng.dealt = 6
    await club.dealt(ann, computers=2, rounds=1, hands=["9S 9H", "KS 3H", "4S 3D"])
    await ann.slash("play", cards="9s")
    await club.play_round([ann])
    await reviewed(ann)
    moment = await ann.press("Move 1")
    await ann.press("Try again", moment)
    assert (await ann.press("Try again", moment)).plays
    assert open_tables(club) == [3]
    await ann.slash("play", cards="9s")
    assert "End your second try" in await ann.press("Try again", moment)
    assert open_tables(club) == [3]
    assert (await ann.press("End it and start")).plays
    assert open_tables(club) == [4]


async def test_end_match_asks(club, ann):
    first = await ann.slash("practice")
    await ann.press("Menu")
    assert "round 1 of 3" in await ann.press("End match")
    assert (await ann.press("Carry on")).text == first.text


async def test_a_preset_asks_before_it_erases_a_saved_rule_set(club):
    boss = await club.house("daifugo", jack_back=True, powers=[AMBULANCE])
    before = rule_sets(club)
    question = await boss.pick("Start from a preset", "Party")
    assert all(words in question for words in ("Imported rules", "Party", "Daifugo", "Siren", ": On"))
    assert "Siren" in await boss.press("Back")
    assert rule_sets(club) == before
    await boss.pick("Start from a preset", "Party")
    assert "Party, with no changes" in await boss.press("Replace")
    assert "Party" in await boss.pick("Start from a preset", "Tycoon")
    assert rule_sets(club)[1]["preset"] == "party"


async def test_house_rules_ask_only_once_they_have_changes(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("Edit")
    assert "Daifugo, with no changes" in await boss.pick("Start from a preset", "Daifugo")
    await switch(boss, "Special ranks", "8-kill")
    await boss.press("Back")
    assert "This will go:\n8-kill: Off" in await boss.pick("Start from a preset", "Daifugo")
    await boss.press("Back")
    await boss.press("Changes and undo")
    assert "This will go:\n8-kill: Off" in await boss.press("Reset")


async def test_only_a_manager_can_answer_a_managers_question(club, ann):
    await club.house(titles=TITLES, powers=[AMBULANCE])
    before = rule_sets(club)
    answers = (
        "confirm_preset:1:party confirm_undo:2 confirm_option:1:titles:0 confirm_remove_power:1:9:2:clear"
    )
    for custom_id in answers.split():
        assert "Manage Server" in await ann.press_id(custom_id)
    assert rule_sets(club) == before


async def test_another_game_asks_before_it_replaces_a_hosts_edits(club, ann):
    _, ben = await club.lobby(ann, "Ben", rounds=2)
    await ann.press_table("Rules")
    for game in ("Daifugo", "President"):  # A length stays, so it needs no question.
        assert "Set the table" in await ann.pick("Rules", game)
    await switch(ann, "Special ranks", "8-kill")
    await ann.press("Back")
    assert "This will go:\n8-kill: On" in await ann.pick("Rules", "Party")
    assert "Set the table" in await ann.press("Back")
    assert "host" in await ben.press_id("confirm_rules:1:party")
    assert played(club)["eight_kill"]
    await ann.pick("Rules", "Party")
    await ann.press("Replace")
    assert "Party" in club.table


async def test_the_last_to_leave_a_lobby_is_asked_only_if_it_has_rules_of_its_own(club, ann):
    await club.lobby(ann, rounds=2)
    await ann.press_table("Leave")
    assert open_tables(club) == []
    await club.lobby(ann)
    await ann.press_table("Rules")
    await switch(ann, "Special ranks", "8-kill")
    assert "This will go:\n8-kill: On" in await ann.press_table("Leave")
    assert played(club) == {"eight_kill": True}
    assert open_tables(club) == [2]
    await ann.press("Leave")
    assert open_tables(club) == []


@pytest.mark.parametrize(
    ("key", "written", "shown"),
    [
        ("titles", TITLES, "Boss, Deputy"),
        ("points", [9, 4, 1], "+9 +4 +1"),
        ("rank_order", ["5", "4", "3", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"], "5 4 3 6"),
    ],
)
async def test_a_ready_made_choice_asks_before_it_replaces_a_written_one(club, key, written, shown):
    boss = await club.house(**{key: written})
    assert shown in await boss.press_id(f"pick_option:1:{key}", "0")
    assert rule_sets(club)[1]["changes"] == {key: written}
    await boss.press("Replace")
    assert rule_sets(club)[1]["changes"].get(key) != written
    assert "Replace" not in (await boss.press_id(f"pick_option:1:{key}", "1")).labels


async def test_removing_a_power_asks_unless_it_is_a_well_known_one(club):
    boss = await club.house(powers=[AMBULANCE, {"rank": "Q", "effect": "purge"}])
    assert "Remove **Siren**?" in await boss.press_id("remove_power:1:9:2:clear")
    assert "Rename" in (await boss.press("Back")).labels
    await boss.press_id("remove_power:1:Q:0:purge")
    assert [power["name"] for power in rule_sets(club)[1]["changes"]["powers"]] == ["Siren"]
    await boss.press_id("remove_power:1:9:2:clear")
    await boss.press("Remove")
    assert rule_sets(club)[1]["changes"] == {}


async def test_undo_asks_before_it_deletes_a_rule_set_or_written_words(club):
    boss = await club.house()
    await save_as(boss, "Friday")
    await boss.press_id("type_option:2:titles", typed="\n".join(TITLES))
    await boss.press_id("switch_option:2:eight_kill:1")
    await boss.press_id("changes:0")
    assert newest(await boss.press("Undo the last change")) == "Friday: 8-kill: Off"
    assert "This will go:\nTitles: Boss, Deputy" in await boss.press("Undo the last change")
    await boss.press("Undo")
    assert "the rule set **Friday**" in await boss.press("Undo the last change")
    assert len(rule_sets(club)) == 3
    assert newest(await boss.press("Undo")) == "deleted Friday"


async def test_a_president_is_asked_before_their_own_words_go(club):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee")
    president = await first_out(club, members)
    await president.press("Decree")
    await president.pick("Ready decrees", "One-eyed jacks beat all")
    assert "No decree" in (await president.press("Start again")).labels
    await president.pick("Ready decrees", "One-eyed jacks beat all")
    await president.press("Done")
    await club.play_round(members)
    await club.wait(15)

    president = await first_out(club, members)
    await president.press("Decree")
    await president.press("Proclamation")
    await president.submit(text="No pointing")
    for label in ("Start again", "Repeat the last decree"):
        assert "This will go:\n“No pointing”" in await president.press(label)
        assert "No pointing" in await president.press("Back")
    await president.press("Repeat the last decree")
    repeated = await president.press("Replace")
    assert "One-eyed jacks" in repeated
    assert "No pointing" not in repeated
