"""Opening a table and setting it up."""

import pytest
import simcord


async def test_people_and_computers_come_and_go(club):
    ann, ben = await club.lobby("Ann", "Ben")
    assert "Needs 1 more" in club.table
    assert "needs 1 more player" in await ann.press_table("Deal")
    await ben.press_table("Add computer")
    assert "🤖 Marlow" in club.table
    assert "Only the host" in await ben.press_table("Deal")
    await ann.press_table("Rules")
    await ann.pick("Computers", "4 computers")
    assert "**Players** 6 of 16" in club.table
    await ann.pick("Computers", "No computers")
    await ann.press_table("Leave")
    assert "**Players** 1 of 16\n- Ben · host" in club.table
    await ben.slash("leave")
    assert "This lobby was closed" in club.table


async def test_joining_answers_with_the_message_that_becomes_the_hand(club):
    ann, ben = await club.lobby("Ann", "Ben", computers=1)
    joined = ben.hand
    assert joined.private
    await ann.press_table("Deal")
    assert ben.hand.id == joined.id
    assert "Weak 3" in ben.hand
    assert len(club.public) == 1


async def test_a_stranger_cannot_add_computers(club):
    await club.lobby("Ann")
    assert "not at this table" in await club.member("Zed").press_table("Add computer")


async def test_the_host_sets_rules_length_and_pace(club):
    ann, ben = await club.lobby("Ann", "Ben", computers=2)
    await ann.press_table("Rules")
    await ann.pick("Rules", "Daifugo")
    await ann.pick("Length", "3 rounds")
    await ann.pick("Pace", "2 minutes a turn")
    assert "### Daifugo\n-# 3 rounds · about 10 minutes · 2 minutes a turn" in club.table

    rules = await ben.press_table("Rules")
    assert "**8-kill**" in rules
    assert not rules.menus


async def test_a_person_alone_is_playing_in_three_taps_of_five_buttons(club):
    (ann,) = await club.lobby("Ann")
    assert club.table.labels == ["Join", "Add computer", "Deal", "Rules", "Leave"]
    for label in ("Add computer", "Add computer", "Deal"):
        await ann.press_table(label)
    assert "My hand" in club.table.labels


async def test_the_estimate_counts_empty_seats_as_people(club):
    (ann,) = await club.lobby("Ann", rounds=10)
    assert "about 55 minutes for 4" in club.table
    for name in ("Ben", "Cy", "Dee"):
        await club.member(name).press_table("Join")
    assert "about 55 minutes ·" in club.table
    await ann.press_table("Rules")
    await ann.pick("Pace", "4 hours a turn")
    assert "10 rounds · about 23 days · 4 hours a turn" in club.table


@pytest.mark.parametrize("length", ["15 minutes", "10 rounds", "first to 5 points"])
async def test_picking_a_game_keeps_a_chosen_length(club, length):
    (ann,) = await club.lobby("Ann")
    await ann.press_table("Rules")
    await ann.pick("Rules", "Daifugo")
    assert "### Daifugo\n-# 10 rounds" in club.table
    await ann.pick("Length", length)
    await ann.pick("Rules", "President")
    assert f"### President\n-# {length} ·" in club.table


async def test_of_minutes_and_a_slow_pace_the_later_choice_stands(club):
    (ann,) = await club.lobby("Ann", minutes=30)
    await ann.press_table("Rules")
    await ann.pick("Pace", "1 hour a turn")
    assert "-# first to 11 points" in club.table
    await ann.pick("Length", "10 minutes")
    assert "-# 10 minutes · 60 seconds a turn" in club.table


async def test_a_thread_is_named_for_its_host_and_the_game_that_is_dealt(club):
    ann = club.member("Ann")
    await ann.slash("start", thread=True, computers=2)
    (thread,) = club.channel.threads
    assert thread.name == "Ann's President table"
    ann.club = club.elsewhere(thread)
    await ann.press_table("Rules")
    await ann.pick("Rules", "Daifugo")
    await ann.press_table("Deal")
    assert thread.name == "Ann's Daifugo table"


async def test_rules_with_too_few_seats_are_refused(club):
    (ann,) = await club.lobby("Ann", computers=6)
    await ann.press_table("Rules")
    assert "seat at most 6" in await ann.pick("Rules", "Daifugo")
    assert "### President" in club.table


async def test_a_human_takes_a_computers_place_in_a_full_lobby(club):
    ann, *_ = await club.lobby("Ann", "Ben", rules="daifugo", computers=5)
    assert "**Players** 6 of 6" in club.table
    assert "Ben" in club.table
    assert "table is full" in await ann.press_table("Add computer")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rules": "poker"}, "no rules called “poker”"),
        ({"rules": "daifugo", "computers": 6}, "seat at most 6"),
    ],
)
async def test_bad_options_are_named(club, options, reason):
    assert reason in await club.member("Ann").slash("start", **options)
    assert not club.public


async def test_rules_autocomplete(club):
    offered = await club.member("Ann").suggestions("start", "rules", "DAI")
    assert [choice["value"] for choice in offered] == ["daifugo"]


async def test_one_table_a_channel(club):
    await club.lobby("Ann")
    ben = club.member("Ben")
    assert "already has a table" in await ben.slash("start")
    other = club.elsewhere(club.guild.create_text_channel("more"))
    await ben.slash("start", other.channel)
    assert "Ben · host" in other.table


async def test_a_table_in_a_thread(club):
    ann = club.member("Ann")
    answer = await ann.slash("start", thread=True, computers=2)
    (thread,) = club.channel.threads
    assert answer.private
    assert thread.mention in answer
    ann.club = inside = club.elsewhere(thread)
    await ann.press_table("Deal")
    assert "round 1" in inside.table
    assert "Your turn" in ann.hand
    assert "only be opened from a text channel" in await ann.slash("start", thread=True)


async def test_a_missing_permission_for_a_thread_is_named(club):
    club.deny_bot(create_public_threads=True)
    await club.settle()
    assert "**Create Public Threads**" in await club.member("Ann").slash("start", thread=True)
    assert not club.query("SELECT * FROM matches")


async def test_the_commands_are_not_offered_in_a_direct_message(club):
    with pytest.raises(simcord.SetupError, match="not visible"):
        await club.env.create_user("Ann").slash("president start")


@pytest.mark.parametrize("command", ["hand", "table", "leave", "stop", "pass"])
async def test_commands_without_a_table_say_how_to_start(club, command):
    assert "no table in this channel" in await club.member("Ann").slash(command)


async def test_help_and_rules_need_no_table(club):
    ann = club.member("Ann")
    assert "/president start" in await ann.slash("help")
    assert "3 4 5 6 7 8 9 10 J Q K A 2" in await ann.slash("rules")
    assert "/president start" in await ann.slash("leaderboard")
