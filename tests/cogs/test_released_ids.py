"""Every `custom_id` that commit 3aaacdc sends still works, since its messages outlive an upgrade.

The ids and the menus' values are written out here, and must never be changed. What they lead to is known by
its effect, or by the ids on the screen that opens.
"""

import ast
import json
from pathlib import Path

import pytest

from tests.cogs.boards.test_board_screens import score

RELEASED = """
    add_computer allow_hints allow_proclamations ask_file ask_name ask_option ask_proclamation
    ask_to_end_season ask_to_forget auto_pass board_page changes choose choose_length choose_pace
    choose_rules clear_decree close_decree confirm_leave deal decree delete_rule_set download_match
    download_mine drive edit_default edit_group edit_home edit_option end_season export forget_me hand hint
    history_page host_controls house_page import_file join leave lesson lesson_choose lesson_move
    let_hosts_edit lock make_default move next_round open_rule_set order_ranks pass_ahead pick_board
    pick_cards pick_channels pick_decrees pick_language pick_option pick_preset pick_rights pick_round
    pick_season pick_threads pick_turn_time prefer privacy proclaim rematch remove_computer remove_player
    repeat_decree replay reset rights rule_page rules save_as server set_level show_group switch_option
    type_option undo
"""


def table(club):
    return club.env.bot.services.registry.in_channel(club.channel.id).table


async def settings(club):
    return await club.env.bot.services.store.servers.settings(club.guild.id)


def offers(seen, start):
    """Whether a screen has a control whose id is, or goes on from, this one."""
    return any(f"{part.get('custom_id')}:".startswith(f"{start}:") for part in seen.components)


async def form_of(member, custom_id):
    await member.press_id(custom_id)
    return member.result.modal["custom_id"]


def files(club, seen):
    return [file["filename"] for file in club.env.backend.get_message(club.channel.id, seen.id).attachments]


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


def test_no_released_id_is_left_out_here():
    nodes = ast.walk(ast.parse(Path(__file__).read_text(encoding="utf-8")))
    pressed = {
        ast.unparse(argument).lstrip("f").strip("'").split(":")[0]
        for node in nodes
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("press_id", "form_of"))
        for argument in node.args
    }
    assert set(RELEASED.split()) - pressed == {"import_file"}  # It needs an upload, so its form is submitted.


async def test_the_lobby(club):
    ann, ben, cy = *await club.lobby("Ann"), club.member("Ben"), club.member("Cy")
    await ben.press_id("join:1")
    await cy.press_id("join:1")
    await cy.press_id("leave:1")
    assert [player.person.name for player in table(club).players] == ["Ann", "Ben"]
    await ann.press_id("add_computer:1")
    await ann.press_id("add_computer:1")
    assert len(table(club).players) == 4
    await ann.press_id("remove_computer:1")
    assert len(table(club).players) == 3
    for level in ("easy", "expert", "normal"):
        await ann.press_id(f"set_level:1:{level}")
        assert table(club).players[-1].level == level
    await ann.press_id("deal:1")
    assert table(club).phase == "playing"


async def test_the_hosts_controls(club):
    await club.house(jokers=1)
    ann, ben = await club.lobby("Ann", "Ben")
    assert offers(await ann.press_id("rules:1"), "choose_rules:1")
    assert offers(await ann.press_id("host_controls:1"), "lock:1")
    await ann.press_id("choose_rules:1:0", "daifugo")
    assert table(club).preset == "daifugo"
    book = await ann.press_id("rule_page:0")
    assert "8-kill" in book
    assert "8-kill" in await ben.press_id("rules:1")
    await ann.press_id("choose_rules:1:1", "Imported rules")
    assert table(club).options.jokers == 1
    await ann.press_id("choose_length:1", "5 0")
    await ann.press_id("choose_pace:1", "120")
    assert (table(club).options.rounds, table(club).turn_seconds) == (5, 120)
    await ann.press_id("lock:1:1")
    assert table(club).locked
    await ann.press_id("lock:1:0")
    assert not table(club).locked
    await ann.press_id("remove_player:1", "1")
    assert [player.person.name for player in table(club).members] == ["Ann"]


async def test_the_hand(club):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["3S 9S", "4S", "5S"])
    assert offers(await ann.press_id("hand:1"), "move:1:1")
    plain = ann.hand.text
    hinted = await ann.press_id("hint:1")
    assert offers(hinted, "move:1:1")
    assert hinted.text != plain
    assert offers(await ann.press_id("choose:1:1::0:0:open"), "choose:1:1:d")
    for twin in ("cards", "readings", "7"):
        assert offers(await ann.press_id(f"choose:1:1:d:0:0:{twin}"), "move:1:1:+d")
    await ann.press_id("move:1:1:+d")
    await cy.press_id("pass_ahead:1:1:0:1")
    assert table(club).player(2).passing_ahead
    await cy.press_id("pass_ahead:1:1:0:0")
    assert not table(club).player(2).passing_ahead
    await ben.press_id("move:1:2:-")
    await cy.press_id("auto_pass:1:3")
    assert list(table(club).round.moves) == ["0 3S", "1 pass", "2 pass"]
    assert table(club).player(2).person.preferences.auto_pass
    await ben.press_id("drive:1:1")
    assert table(club).player(1).driver
    await ben.press_id("drive:1:0")
    assert not table(club).player(1).driver
    assert offers(await ben.press_id("leave:1"), "confirm_leave:1")
    await ben.press_id("confirm_leave:1")
    assert not table(club).player(1).is_member


@pytest.mark.parametrize(
    ("codes", "made"),
    [
        (["+_"], ["0 JK"]),
        (["+d_00"], ["0 3S JK=3"]),
        (["+dh_02"], ["0 3S 4S JK=5"]),
        (["+d_002"], ["0 3S JK=3H"]),
        (["+t", ">d"], ["0 7S", "0 give 3S"]),
        (["+F", "<d"], ["0 10S", "0 discard 3S"]),
    ],
)
async def test_each_kind_of_move(club, codes, made):
    locks = {"suit_lock": True, "wilds_start_lock": True}  # With these, a joker may name a suit.
    await club.house(jokers=1, jokers_wild=True, runs=True, seven_pass=True, ten_discard=True, **locks)
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["3S 4S 7S 10S JK", "", ""])
    for decision, code in enumerate(codes, 1):
        await ann.press_id(f"move:1:{decision}:{code}")
    assert list(table(club).round.moves) == made


async def edit_options(member, target, options):
    """Every press of the option editor, which is the same for each form of target."""
    assert offers(await member.press_id(f"edit_home:{target}"), f"edit_group:{target}")
    assert offers(await member.press_id(f"edit_group:{target}", "clearing"), f"switch_option:{target}")
    assert offers(await member.press_id(f"show_group:{target}:cards"), f"edit_option:{target}:rank_order")
    assert offers(await member.press_id(f"edit_option:{target}:jokers"), f"pick_option:{target}:jokers")
    await member.press_id(f"switch_option:{target}:eight_kill:1")
    assert (await options()).eight_kill
    await member.press_id(f"switch_option:{target}:eight_kill:0")
    assert not (await options()).eight_kill
    await member.press_id(f"pick_option:{target}:matching", "2")
    await member.press_id(f"pick_cards:{target}:trumps:0", "JS JH")
    await member.press_id(f"pick_cards:{target}:wild_cards:1", "4S")
    assert offers(await member.press_id(f"order_ranks:{target}:"), f"order_ranks:{target}:c")
    assert offers(await member.press_id(f"order_ranks:{target}:c"), f"order_ranks:{target}:cb")
    await member.press_id(f"order_ranks:{target}:cba9876543210")
    edited = await options()
    assert (edited.matching, set(edited.trumps), edited.wild_cards) == ("match_skips", {"JS", "JH"}, ("4S",))
    assert " ".join(edited.rank_order) == "2 A K Q J 10 9 8 7 6 5 4 3"
    if not target.startswith("d"):  # No option that is typed can be decreed.
        for key, typed, value in (
            ("titles", "a\nb\nc\nd\ne\nf", tuple("abcdef")),
            ("points", "30 20", (30, 20)),
            ("rounds", "13", 13),
            ("target_points", "42", 42),
        ):
            assert await form_of(member, f"ask_option:{target}:{key}") == f"type_option:{target}:{key}"
            await member.press_id(f"type_option:{target}:{key}", typed=typed)
            assert (await options())[key] == value


@pytest.mark.parametrize("target", ["0", "1"])
async def test_the_editor_of_a_rule_set(club, target):
    async def options():
        return (await settings(club)).find(int(target)).options

    await edit_options(await club.house(), target, options)


async def test_the_editor_of_a_lobby(club):
    async def options():
        return table(club).options

    await edit_options(*await club.lobby("Ann"), "t1", options)


async def test_every_page_of_the_editor(club, boss):
    for group, key in {
        "cards": "suit_order",
        "wilds": "jokers_wild",
        "plays": "runs",
        "locks": "suit_lock",
        "clearing": "pass_locks_out",
        "special_cards": "five_skip",
        "finishing": "capital_fall",
        "rounds": "reseat",
        "match": "rounds",
        "party": "pass_forfeit",
    }.items():
        seen = await boss.press_id(f"show_group:0:{group}")
        assert offers(seen, f"switch_option:0:{key}") or offers(seen, f"edit_option:0:{key}"), group


async def test_each_value_in_an_options_menu_keeps_its_place(club, boss):
    for key, values in {
        "max_players": [3, 4],
        "jokers": [0, 1, 2],
        "rank_order": ["two_high", "ace_high", "jacks_high"],
        "matching": ["exceed", "match", "match_skips"],
        "revolution": ["off", "ranks", "direction"],
        "revolution_run": [0, 4, 5],
        "clear_after": [3, 0],
        "first_lead": ["dealer_left", "diamond_three"],
        "later_lead": ["president", "last", "diamond_three"],
        "exchange": ["off", "weakest", "choose"],
        "points": ["president", "daifugo", "places", "none"],
        "titles": ["president", "warlords", "daifugo", "tycoon"],
        "social": ["off", "toast", "playable"],
        "target_points": [0, 1],
        "rounds": [0, 1],
        "decree_limit": [0, 1],
    }.items():
        for index, value in reversed(list(enumerate(values))):
            await boss.press_id(f"pick_option:0:{key}", str(index))
            assert (await settings(club)).default.options[key] == value


@pytest.mark.short_deals
async def test_a_decree_and_the_next_round(club):
    async def options():
        return table(club).next_decree.options if table(club).next_decree else table(club).options

    await club.house(decree_limit=10)
    members = await club.dealt("Ann", "Ben", "Cy")
    await club.play_round(members)
    president = members[table(club).winner]
    assert offers(await president.press_id("decree:1:1"), "pick_decrees:1:1")
    await edit_options(president, "d1.1", options)
    await president.press_id("clear_decree:1:1")
    assert table(club).next_decree is None
    await president.press_id("pick_decrees:1:1", "eight_kill")
    assert await form_of(president, "ask_proclamation:1:1") == "proclaim:1:1"
    await president.press_id("proclaim:1:1", typed="Hats on")
    await president.press_id("close_decree:1:1")
    for member in set(members) - {president}:
        await member.press_id("next_round:1")
    decree = table(club).decree
    assert (table(club).round_number, decree.options.eight_kill, decree.proclamation) == (2, True, "Hats on")

    await club.play_until(members, lambda: table(club).winner is not None)
    await members[table(club).winner].press_id("repeat_decree:1:2")
    repeated = table(club).next_decree
    assert (repeated.options, repeated.proclamation) == (decree.options, "Hats on")


async def test_rule_sets(club, boss):
    await boss.press_id("pick_preset:0", "daifugo")
    assert await form_of(boss, "ask_name:0") == "save_as:0"
    await boss.press_id("save_as:0", typed="Friday")
    await boss.press_id("make_default:1")
    default = (await settings(club)).default
    assert (default.name, default.preset) == ("Friday", "daifugo")
    assert offers(await boss.press_id("edit_default"), "edit_group:1")
    assert offers(await boss.press_id("open_rule_set", "0"), "edit_group:0")
    assert offers(await boss.press_id("house_page:1:0"), "edit_home:1")
    assert files(club, await boss.press_id("export:1")) == ["president-rules.json"]
    assert await form_of(boss, "ask_file") == "import_file"
    await boss.submit(file=("rules.json", json.dumps({"name": "Sunday", "preset": "president"}).encode()))
    assert [rule_set.name for rule_set in (await settings(club)).named] == ["Friday", "Sunday"]
    assert offers(await boss.press_id("delete_rule_set:1"), "confirm_delete:1")


async def test_rights_and_the_log_of_changes(club, boss):
    await boss.press_id("allow_proclamations:0")
    await boss.press_id("let_hosts_edit:0")
    changed = await settings(club)
    assert (changed.rights.proclamations, changed.hosts_may_edit) == (False, False)
    assert offers(await boss.press_id("changes:0"), "undo:2")
    await boss.press_id("undo:2")
    assert (await settings(club)).hosts_may_edit
    assert offers(await boss.press_id("reset"), "confirm_reset")
    assert offers(await boss.press_id("rights"), "pick_forbidden")

    # What was unticked is read from the message, so this one is as the release drew it.
    ticked = [{"label": key, "value": key, "default": True} for key in ("jokers", "runs")]
    for custom_id, kept in (("pick_rights:0", "jokers"), ("pick_rights:1", "runs")):
        menu = {"type": 3, "custom_id": custom_id, "options": ticked}
        stored = club.env.backend.get_message(club.channel.id, boss.hand.id)
        stored.components = [{"type": 1, "components": [menu]}]
        await boss.press_id(f"pick_rights:{custom_id[-1]}", kept)
    assert set((await settings(club)).rights.forbidden) == {"jokers", "runs"}


async def test_the_servers_settings(club, boss):
    assert offers(await boss.press_id("server"), "pick_channels")
    await boss.press_id("pick_channels", str(club.channel.id))
    await boss.press_id("pick_threads", "never")
    await boss.press_id("pick_turn_time", "120")
    await boss.press_id("allow_hints:0")
    await boss.press_id("pick_language", "ja")
    chosen = await settings(club)
    assert (chosen.channels, chosen.threads) == ((club.channel.id,), "never")
    assert (chosen.turn_seconds, chosen.hints, chosen.language) == (120, False, "ja")
    assert offers(await boss.press_id("ask_to_end_season:1"), "end_season:1")
    await boss.press_id("end_season:1")
    assert await club.env.bot.services.store.boards.season(club.guild.id) == 2


async def test_the_boards(club, boss):
    score(club, "wins", club.member("Ann"), 9)
    score(club, "wins", club.member("Ben"), 5)
    score(club, "points 3 2 1", club.member("Cy"), 7)
    score(club, "computers easy", club.member("Dee"), 1)

    def listed(seen):
        return [name for name in ("Ann", "Ben", "Cy", "Dee") if name in seen]

    assert listed(await boss.press_id("pick_board:1", "wins")) == ["Ann", "Ben"]
    assert listed(await boss.press_id("pick_season:wins", "0")) == ["Ann", "Ben"]
    assert listed(await boss.press_id("pick_season:3", "1")) == ["Cy"]
    assert listed(await boss.press_id("pick_season:computers easy", "1")) == ["Dee"]
    assert listed(await boss.press_id("board_page:1:wins:9:1:0")) == ["Ben"]
    assert listed(await boss.press_id("board_page:1:wins:5:2:1")) == ["Ann"]


@pytest.mark.short_deals
async def test_history_and_a_rematch(club):
    (ann,) = await club.dealt("Ann", computers=2, rounds=1)
    await club.play_match([ann])
    await ann.slash("help")
    assert offers(await ann.press_id("history_page:0"), "replay:1")
    assert offers(await ann.press_id("history_page:1"), "replay:1")
    first = await ann.press_id("replay:1:1:0:open")
    assert offers(first, "replay:1:1:1")
    assert offers(await ann.press_id("replay:1:1:5:2"), "replay:1:1:6")
    assert (await ann.press_id("pick_round:1", "1")).text == first.text
    assert files(club, await ann.press_id("download_match:1")) == ["president-match-1.jsonl"]
    await ann.press_id("rematch:1")
    assert (table(club).id, len(table(club).players), table(club).options.rounds) == (2, 3, 1)


async def test_a_players_own_settings_and_data(club):
    (ann,) = await club.lobby("Ann")
    for key, on in (("auto_pass", 1), ("mentions", 0), ("text_cards", 1)):
        await ann.press_id(f"prefer:{key}:{on}")
        assert getattr(table(club).player(0).person.preferences, key) == on
    assert offers(await ann.press_id("privacy"), "download_mine")
    assert files(club, await ann.press_id("download_mine"))
    assert offers(await ann.press_id("ask_to_forget"), "forget_me")
    await ann.press_id("forget_me")
    assert club.query("SELECT count(*) FROM people WHERE user_id = ?", ann.id) == [(0,)]


async def test_the_tutorial(club, boss):
    assert offers(await boss.press_id("lesson:0"), "lesson_move:0:0")
    assert offers(await boss.press_id("lesson_choose:0:0:st:0:0:open"), "lesson_move:0:0:+st")
    assert offers(await boss.press_id("lesson_move:0:0:+st"), "lesson_move:0:1:-")
    assert offers(await boss.press_id("lesson_move:0:1:-"), "lesson_move:0:2")
    assert offers(await boss.press_id("lesson:5"), "lesson_move:0:5")
