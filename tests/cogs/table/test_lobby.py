"""Opening a table and setting it up."""

import pytest
import simcord

from bot.refusals import Reason
from bot.tables.states import Phase
from bot.text.rule_texts import PRESET_TEXTS, RULE_TEXTS
from tests.seen import refusal


def length_of(club):
    """The rounds, points and minutes at which the match will end."""
    table = club.table.view
    return table.options.rounds, table.options.target_points, table.minutes


async def test_people_and_computers_come_and_go(club, snapshot):
    ann, ben = await club.lobby("Ann", "Ben")
    assert club.table == snapshot
    assert refusal(await ann.press_table("deal"), Reason.TOO_FEW_PLAYERS) == snapshot
    await ben.press_table("add_computer")
    assert club.table.shows("Ann", "Ben", "Marlow")
    assert (await ben.press_table("deal")).refusal is Reason.NOT_HOST
    await ann.press_table("rules")
    await ann.pick("choose_computers", "4")
    assert len(club.table.view.players) == 6
    await ann.pick("choose_computers", "0")
    await ann.press_table("leave")
    assert (club.table.players, club.table.host, len(club.table.view.players)) == (["Ben"], "Ben", 1)
    await ben.slash("leave")
    assert club.table.phase is Phase.CLOSED
    assert club.table == snapshot


async def test_joining_answers_with_the_message_that_becomes_the_hand(club):
    ann, ben = await club.lobby("Ann", "Ben", computers=1)
    joined = ben.hand
    assert joined.private
    await ann.press_table("deal")
    assert ben.hand.id == joined.id
    assert ben.hand.holds_cards
    assert len(club.public) == 1


async def test_a_stranger_cannot_add_computers(club):
    await club.lobby("Ann")
    assert (await club.member("Zed").press_table("add_computer")).refusal is Reason.NOT_SEATED


async def test_the_host_sets_rules_length_and_pace(club, snapshot):
    ann, ben = await club.lobby("Ann", "Ben", computers=2)
    await ann.press_table("rules")
    await ann.pick("choose_rules", "daifugo")
    await ann.pick("choose_length", "3 0 0")
    await ann.pick("choose_pace", "120")
    table = club.table.view
    assert (table.preset, table.options.rounds, table.turn_seconds) == ("daifugo", 3, 120)
    assert [club.table, ann.hand] == snapshot

    rules = await ben.press_table("rules")
    assert RULE_TEXTS["eight_kill"].name in rules
    assert not rules.menus


async def test_a_person_alone_is_playing_in_three_taps_of_seven_buttons(club):
    (ann,) = await club.lobby("Ann")
    assert len(club.table.buttons) == 7
    for action in ("add_computer", "add_computer", "deal"):
        await ann.press_table(action)
    assert club.table.offers("hand")


async def test_the_estimate_counts_empty_seats_as_people(club, snapshot):
    (ann,) = await club.lobby("Ann", rounds=10)
    assert club.table == snapshot
    for name in ("Ben", "Cy", "Dee"):
        await club.member(name).press_table("join")
    assert club.table == snapshot
    await ann.press_table("rules")
    await ann.pick("choose_pace", "14400")
    assert club.table == snapshot


@pytest.mark.parametrize("length", [(0, 0, 15), (10, 0, 0), (0, 5, 0)], ids=str)
async def test_picking_a_game_keeps_a_chosen_length(club, length):
    (ann,) = await club.lobby("Ann")
    await ann.press_table("rules")
    await ann.pick("choose_rules", "daifugo")
    assert length_of(club) == (10, 0, 0)
    await ann.pick("choose_length", " ".join(map(str, length)))
    await ann.pick("choose_rules", "president")
    assert (club.table.view.preset, length_of(club)) == ("president", length)


async def test_of_minutes_and_a_slow_pace_the_later_choice_stands(club):
    (ann,) = await club.lobby("Ann", minutes=30)
    await ann.press_table("rules")
    await ann.pick("choose_pace", "3600")
    assert (length_of(club), club.table.view.turn_seconds) == ((0, 11, 0), 3600)
    await ann.pick("choose_length", "0 0 10")
    assert (length_of(club), club.table.view.turn_seconds) == ((0, 0, 10), 60)


async def test_a_thread_is_named_for_its_host_and_the_game_that_is_dealt(club, snapshot):
    ann = club.member("Ann")
    await ann.slash("start", thread=True, computers=2)
    (thread,) = club.channel.threads
    assert "Ann" in thread.name
    assert PRESET_TEXTS["president"][0] in thread.name
    ann.club = club.elsewhere(thread)
    await ann.press_table("rules")
    await ann.pick("choose_rules", "daifugo")
    await ann.press_table("deal")
    assert PRESET_TEXTS["daifugo"][0] in thread.name
    assert thread.name == snapshot


async def test_rules_with_too_few_seats_are_refused(club, snapshot):
    (ann,) = await club.lobby("Ann", computers=6)
    await ann.press_table("rules")
    assert refusal(await ann.pick("choose_rules", "daifugo"), Reason.TOO_MANY_PLAYERS) == snapshot
    assert club.table.view.preset == "president"


async def test_a_human_takes_a_computers_place_in_a_full_lobby(club):
    ann, *_ = await club.lobby("Ann", "Ben", rules="daifugo", computers=5)
    assert (len(club.table.view.players), club.table.players) == (6, ["Ann", "Ben"])
    assert (await ann.press_table("add_computer")).refusal is Reason.TABLE_FULL


@pytest.mark.parametrize("options", [{"rules": "poker"}, {"rules": "daifugo", "computers": 6}], ids=str)
async def test_bad_options_are_named(club, options, snapshot):
    assert refusal(await club.member("Ann").slash("start", **options)) == snapshot
    assert not club.public


async def test_rules_autocomplete(club):
    offered = await club.member("Ann").suggestions("start", "rules", "DAI")
    assert [choice["value"] for choice in offered] == ["daifugo", "tycoon"]


async def test_one_table_a_channel(club):
    await club.lobby("Ann")
    ben = club.member("Ben")
    assert (await ben.slash("start")).refusal is Reason.CHANNEL_TAKEN
    other = club.elsewhere(club.guild.create_text_channel("more"))
    await ben.slash("start", other.channel)
    assert other.table.host == "Ben"


async def test_a_table_in_a_thread(club, snapshot):
    ann = club.member("Ann")
    answer = await ann.slash("start", thread=True, computers=2)
    (thread,) = club.channel.threads
    assert answer.private
    assert thread.mention in answer
    ann.club = inside = club.elsewhere(thread)
    await ann.press_table("deal")
    assert inside.table.round_number == 1
    assert ann.hand.my_turn
    assert refusal(await ann.slash("start", thread=True)) == snapshot


async def test_a_missing_permission_for_a_thread_is_named(club, snapshot):
    club.deny_bot(create_public_threads=True)
    await club.settle()
    assert refusal(await club.member("Ann").slash("start", thread=True)) == snapshot
    assert not club.query("SELECT * FROM matches")


async def test_the_commands_are_not_offered_in_a_direct_message(club):
    with pytest.raises(simcord.SetupError, match="not visible"):
        await club.env.create_user("Ann").slash("president start")


@pytest.mark.parametrize("command", ["hand", "table", "leave", "stop", "pass"])
async def test_commands_without_a_table_say_how_to_start(club, command):
    assert (await club.member("Ann").slash(command)).refusal is Reason.NO_TABLE


async def test_help_and_rules_need_no_table(club):
    ann = club.member("Ann")
    assert "/president start" in await ann.slash("help")
    assert "3 4 5 6 7 8 9 10 J Q K A 2" in await ann.slash("rules")
    assert (await ann.slash("leaderboard")).drawn_by("board_screen")
