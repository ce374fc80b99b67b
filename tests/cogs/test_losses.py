"""Whatever would destroy something that a person made or was playing asks first, and says what will go."""

import json

import pytest

from bot.refusals import Reason
from bot.text.rule_texts import RULE_TEXTS
from tests.club import open_club
from tests.cogs.house_rules.editing import newest, played, save_as, switch
from tests.cogs.house_rules.test_decrees import first_out
from tests.cogs.practice.helpers import play_to
from tests.cogs.reviews.rounds import reviewed
from tests.seen import refusal

TITLES = ["Boss", "Deputy", "", "Clerk", "Intern", "Mop"]
EIGHT_KILL = RULE_TEXTS["eight_kill"].name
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
async def test_practice_with_an_option_asks_before_it_ends_the_open_match(club, ann, option, snapshot):
    first = await ann.slash("practice")
    question = await ann.slash("practice", **option)
    assert question == snapshot
    assert open_tables(club) == [1]
    assert (await ann.press("hand")).text == first.text
    assert open_tables(club) == [1]


async def test_the_answer_opens_what_was_asked_for_even_after_a_restart(club, ann):
    await club.house("daifugo", jack_back=True)
    await ann.slash("practice", rules="french")
    await ann.slash("practice", rules=rule_sets(club)[1]["name"], rounds=7, computers=4, level="easy")
    await club.restart()
    table = (await ann.press("replace_practice")).table
    assert (table.options.jack_back, table.options.rounds, table.level, len(table.players)) == (
        True,
        7,
        "easy",
        5,
    )
    assert open_tables(club) == [2]


async def test_an_old_answer_does_not_end_a_later_match(club, ann):
    await ann.slash("practice")
    old = await ann.slash("practice", rounds=5)
    await ann.slash("practice", rounds=6)
    await ann.press("replace_practice")
    assert (await ann.press("replace_practice", old)).offers("hand:2")
    assert open_tables(club) == [2]


async def test_an_answer_about_deleted_rules_ends_nothing(club, ann, snapshot):
    boss = await club.house("daifugo")
    await ann.slash("practice", rules="french")
    await ann.slash("practice", rounds=2)
    await boss.press("editor_more")
    await boss.press("delete_rule_set")
    await boss.press("confirm_delete")
    assert refusal(await ann.press("replace_practice")) == snapshot
    assert open_tables(club) == [1]


async def test_the_practice_that_a_taken_channel_offers_asks_too(club, ann):
    await ann.slash("practice")
    await club.lobby("Ben", "Cy")
    await ann.slash("start", rules="daifugo")
    assert (await ann.press("practice_with")).offers("replace_practice")
    assert open_tables(club) == [1, 2]
    assert (await ann.press("replace_practice")).table.preset == "daifugo"
    assert open_tables(club) == [2, 3]


async def test_a_rematch_from_an_old_podium_asks(club, ann):
    await ann.slash("practice", rounds=1, computers=2)
    podium = await play_to(ann, "practice_again")
    assert (
        await ann.slash("practice", rounds=4)
    ).table.options.rounds == 4  # A finished match needs no question.
    assert (await ann.press_stale("practice_again", podium)).offers("replace_with_rematch")
    assert open_tables(club) == [2]
    assert (await ann.press_id("replace_with_rematch:2:1:normal")).table.options.rounds == 1


async def test_practice_on_a_solo_podium_asks(club, ann, snapshot):
    await club.dealt(ann, computers=2, rounds=1)
    await club.play_match([ann])
    await ann.slash("practice", rules="daifugo")
    assert await ann.press_table("practice_again") == snapshot
    assert open_tables(club) == [2]
    assert (await ann.press("replace_with_rematch")).table.preset == "president"


async def test_try_again_asks_only_once_the_open_second_try_has_been_played_in(club, ann, snapshot):
    club.rng.dealt = 6
    await club.dealt(ann, computers=2, rounds=1, hands=["9S 9H", "KS 3H", "4S 3D"])
    await ann.slash("play", cards="9s")
    await club.play_round([ann])
    await reviewed(ann)
    moment = await ann.press("review_page")
    await ann.press("try_again", moment)
    assert (await ann.press("try_again", moment)).plays
    assert open_tables(club) == [3]
    await ann.slash("play", cards="9s")
    assert await ann.press("try_again", moment) == snapshot
    assert open_tables(club) == [3]
    assert (await ann.press("replace_second_try")).plays
    assert open_tables(club) == [4]


async def test_end_match_asks(club, ann, snapshot):
    first = await ann.slash("practice")
    await ann.press("practice_menu")
    assert await ann.press("ask_to_end_practice") == snapshot
    assert (await ann.press("hand")).text == first.text


async def test_a_preset_asks_before_it_erases_a_saved_rule_set(club, snapshot):
    boss = await club.house("daifugo", jack_back=True, powers=[AMBULANCE])
    before = rule_sets(club)
    question = await boss.pick("pick_preset", "party")
    assert "Siren" in question
    assert question == snapshot
    assert "Siren" in await boss.press("back_to_rule_set")
    assert rule_sets(club) == before
    await boss.pick("pick_preset", "party")
    await boss.press("confirm_preset")
    assert (await boss.pick("pick_preset", "tycoon")).offers("confirm_preset")
    assert rule_sets(club)[1]["preset"] == "party"


async def test_house_rules_ask_only_once_they_have_changes(club, snapshot):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("edit_home")
    assert not (await boss.pick("pick_preset", "daifugo")).offers("confirm_preset")
    await switch(boss, "eight_kill")
    await boss.press("edit_home")
    assert (await boss.pick("pick_preset", "daifugo")).offers("confirm_preset")
    assert EIGHT_KILL in boss.hand
    await boss.press("back_to_rule_set")
    await boss.press("changes")
    assert EIGHT_KILL in await boss.press("reset")
    assert boss.hand == snapshot


async def test_only_a_manager_can_answer_a_managers_question(club, ann):
    await club.house(titles=TITLES, powers=[AMBULANCE])
    before = rule_sets(club)
    answers = (
        "confirm_preset:1:party confirm_undo:2 confirm_option:1:titles:0 confirm_remove_power:1:9:2:clear"
    )
    for custom_id in answers.split():
        assert (await ann.press_id(custom_id)).refusal == "require_manager"
    assert rule_sets(club) == before


async def test_another_game_asks_before_it_replaces_a_hosts_edits(club, ann, snapshot):
    _, ben = await club.lobby(ann, "Ben", rounds=2)
    await ann.press_table("rules")
    for game in ("daifugo", "president"):  # A length stays, so it needs no question.
        assert not (await ann.pick("choose_rules", game)).offers("confirm_rules")
    await switch(ann, "eight_kill")
    await ann.press("edit_home")
    assert EIGHT_KILL in await ann.pick("choose_rules", "party")
    assert ann.hand == snapshot
    assert (await ann.press("host_controls")).offers("choose_rules")
    assert (await ben.press_id("confirm_rules:1:party")).refusal is Reason.NOT_HOST
    assert played(club)["eight_kill"]
    await ann.pick("choose_rules", "party")
    await ann.press("confirm_rules")
    assert club.table.view.preset == "party"


async def test_the_last_to_leave_a_lobby_is_asked_only_if_it_has_rules_of_its_own(club, ann, snapshot):
    await club.lobby(ann, rounds=2)
    await ann.press_table("leave")
    assert open_tables(club) == []
    await club.lobby(ann)
    await ann.press_table("rules")
    await switch(ann, "eight_kill")
    assert EIGHT_KILL in await ann.press_table("leave")
    assert ann.hand == snapshot
    assert played(club) == {"eight_kill": True}
    assert open_tables(club) == [2]
    await ann.press("confirm_leave")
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
    await boss.press("confirm_option")
    assert rule_sets(club)[1]["changes"].get(key) != written
    assert not (await boss.press_id(f"pick_option:1:{key}", "1")).offers("confirm_option")


async def test_removing_a_power_asks_unless_it_is_a_well_known_one(club, snapshot):
    boss = await club.house(powers=[AMBULANCE, {"rank": "Q", "effect": "purge"}])
    assert "Siren" in await boss.press_id("remove_power:1:9:2:clear")
    assert boss.hand == snapshot
    assert (await boss.press("show_power")).offers("ask_power_name")
    await boss.press_id("remove_power:1:Q:0:purge")
    assert [power["name"] for power in rule_sets(club)[1]["changes"]["powers"]] == ["Siren"]
    await boss.press_id("remove_power:1:9:2:clear")
    await boss.press("confirm_remove_power")
    assert rule_sets(club)[1]["changes"] == {}


async def test_undo_asks_before_it_deletes_a_rule_set_or_written_words(club, snapshot):
    boss = await club.house()
    await save_as(boss, "Friday")
    await boss.press_id("type_option:2:titles", typed="\n".join(TITLES))
    await boss.press_id("switch_option:2:eight_kill:1")
    await boss.press_id("changes:0")
    assert list(newest(await boss.press("undo"))[-1][2]) == ["titles"]
    assert "Boss, Deputy" in await boss.press("undo")
    assert boss.hand == snapshot
    await boss.press("confirm_undo")
    assert "Friday" in await boss.press("undo")
    assert len(rule_sets(club)) == 3
    assert len(newest(await boss.press("confirm_undo"))) == 2


async def test_a_president_is_asked_before_their_own_words_go(club):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee")
    president = await first_out(club, members)
    await president.press("decree")
    await president.pick("pick_decrees", "one_eyed_jacks")
    assert (await president.press("clear_decree")).offers("close_decree")
    await president.pick("pick_decrees", "one_eyed_jacks")
    await president.press("close_decree")
    await club.play_round(members)
    await club.wait(15)

    president = await first_out(club, members)
    await president.press("decree")
    await president.press("ask_proclamation")
    await president.submit(text="No pointing")
    for action in ("clear_decree", "repeat_decree"):
        assert "No pointing" in await president.press(action)
        assert president.hand.offers(f"confirm_{action}")
        assert "No pointing" in await president.press("edit_home")
    await president.press("repeat_decree")
    repeated = await president.press("confirm_repeat_decree")
    assert repeated.view.chosen.options.trumps == ("JS", "JH")
    assert "No pointing" not in repeated
