"""The host's panel: a quick start, last time's rules, saving them, and instant passes."""

import pytest

from bot.refusals import Reason
from bot.tables.states import Phase
from engine.legality import can_answer
from engine.options import PRESETS
from tests.club import Member
from tests.seen import refusal


def blue(seen):
    return [button["custom_id"].split(":")[0] for button in seen.buttons if button["style"] == 1]


async def friends_join(club):
    return [await club.member(name).press_table("join") for name in ("Ben", "Cy")]


async def test_the_drinking_game_for_15_minutes_is_four_taps_after_the_command(club):
    (ann,) = await club.lobby("Ann")
    await friends_join(club)
    await ann.pick("choose_game", "forfeits")  # A menu takes two taps.
    await ann.press("quick_match")
    await ann.press("host_deal")
    table = club.table.view
    assert (table.phase, table.minutes) == (Phase.PLAYING, 15)
    assert table.options == PRESETS["forfeits"].changed({"target_points": 0})
    assert ann.hand.holds_cards


async def test_a_bare_start_shows_a_short_panel_and_one_next_step_on_each_screen(club, snapshot):
    ann, ben = await club.lobby("Ann", "Ben", computers=1)
    assert [club.table, ann.hand, ben.hand] == snapshot
    assert (blue(club.table), blue(ann.hand)) == (["join"], ["host_deal"])
    await ann.press("host_controls")
    await ann.press("lock")
    assert (blue(club.table), blue(ann.hand)) == (["deal"], ["host_deal"])


@pytest.mark.parametrize(("rounds", "offered"), [(1, False), (3, False), (4, True), (0, True)])
async def test_15_minutes_is_offered_only_for_a_longer_match(club, rounds, offered):
    (ann,) = await club.lobby("Ann", rounds=rounds)
    assert ann.hand.offers("quick_match") is offered


async def test_a_table_in_a_new_thread_is_set_up_from_where_the_command_was_typed(club, snapshot):
    ann = club.member("Ann")
    assert await ann.slash("start", thread=True, computers=2, rounds=10) == snapshot
    inside = club.elsewhere(club.channel.threads[0])
    await ann.pick("choose_game", "forfeits")
    panel = await ann.press("quick_match")
    assert (inside.table.view.preset, inside.table.view.minutes) == ("forfeits", 15)
    (link,) = (part["url"] for part in panel.components if "url" in part)
    assert link == f"https://discord.com/channels/{club.guild.id}/{inside.channel.id}"
    assert (await club.member("Ben").press_id("choose_game:1:0", "daifugo")).refusal
    await Member(inside, ann.actor).press_table("deal")
    assert (await ann.pick("choose_game", "daifugo", on=panel)).refusal is Reason.ALREADY_DEALT
    assert not any(seen.holds_cards for seen in ann.private)


async def test_a_host_alone_is_asked_before_computers_fill_the_table(club, snapshot):
    (ann,) = await club.lobby("Ann")
    assert await ann.press("host_deal") == snapshot
    assert len(club.table.view.players) == 1
    await ann.press("quick_setup")
    await ann.press("host_deal")
    await ann.press("host_deal")
    assert len(club.table.view.players) == 3
    assert ann.hand.holds_cards


@pytest.mark.parametrize("on_table", [False, True])
async def test_the_deal_leaves_the_host_nothing_but_their_hand(club, on_table):
    ann, _ben = await club.lobby("Ann", "Ben", computers=1)
    await ann.press_table("rules")
    await (ann.press_table("deal") if on_table else ann.press("host_deal"))
    await club.settle()
    assert [seen.holds_cards for seen in ann.private] == [True]


async def test_a_page_of_the_editor_becomes_the_hand_when_someone_else_deals(club):
    ann, ben = await club.lobby("Ann", "Ben", computers=1)
    await ann.press("host_controls")
    await ann.pick_in("locks")
    await club.wait(5 * 60)
    await ben.press_table("deal")
    assert [seen.holds_cards for seen in ann.private] == [True]


async def test_a_friend_who_joins_does_not_disturb_the_hosts_panel(club):
    (ann,) = await club.lobby("Ann")
    await ann.press("host_controls")
    before = ann.hand
    await friends_join(club)
    assert ann.hand is before


async def test_a_panel_that_outlived_the_deal_becomes_the_hand(club):
    ann, _ben = await club.lobby("Ann", "Ben", computers=1)
    panel = ann.hand
    await club.restart()
    await ann.press_table("deal")
    await ann.press("quick_match", panel)
    await club.settle()
    assert [seen.holds_cards for seen in ann.private] == [True]
    assert club.table.view.minutes == 0


async def test_the_next_host_is_offered_the_panel_and_nobody_else_may_use_it(club):
    ann, ben = await club.lobby("Ann", "Ben")
    for custom_id in ("quick_match:{}", "instant_passes:{}:1", "host_deal:{}:1"):
        assert (await ben.press_id(custom_id.format(club.table.view.id))).refusal is Reason.NOT_HOST
    await ann.press_table("leave")
    assert (await ben.press("quick_setup", ben.private[0])).offers("host_deal")


async def play_own_rules(club, host):
    """Have a host play a round of Party with 8-kills and instant passes."""
    members = await club.lobby(host, "Ben", computers=1, rules="party", rounds=1)
    await host.press("host_controls")
    await host.press("instant_passes")
    await host.press_id(f"switch_option:t{club.table.view.id}:eight_kill:1")
    options = club.table.view.options
    assert options.eight_kill
    await host.press_table("deal")
    await club.play_match(members)
    return members[1], options


@pytest.mark.short_deals
async def test_a_host_is_offered_their_last_rules_first_even_after_a_restart(club, snapshot):
    ann = club.member("Ann")
    ben, options = await play_own_rules(club, ann)
    await club.restart()
    await ben.slash("start")
    assert not ben.hand.offers("play_last_rules")
    await ben.slash("leave")
    await ann.slash("start")
    assert ann.hand.actions[0] == "play_last_rules"
    assert ann.hand == snapshot
    await ann.press("play_last_rules")
    table = club.table.view
    assert (table.preset, table.options, table.instant_passes) == ("party", options, True)
    assert not ann.hand.offers("play_last_rules")
    assert not (await ann.press("host_controls")).offers("ask_rules_name")


@pytest.mark.short_deals
async def test_last_rules_ask_before_they_replace_a_tables_own(club):
    ann = club.member("Ann")
    _ben, options = await play_own_rules(club, ann)
    await ann.slash("start")
    await ann.press_id(f"switch_option:t{club.table.view.id}:runs:1")
    await ann.press_table("rules")
    await ann.press("play_last_rules")
    assert club.table.view.options.runs
    await ann.press("confirm_last_rules")
    assert club.table.view.options == options


@pytest.mark.short_deals
async def test_last_rules_do_not_get_round_a_house_that_forbids_editing(club):
    ann, boss = club.member("Ann"), club.member("Boss", manage_guild=True)
    await play_own_rules(club, ann)
    await ann.slash("start")
    await boss.press_id("let_hosts_edit:0")
    assert refusal(await ann.press("play_last_rules"))
    assert club.table.view.preset == "president"
    assert not (await ann.press_table("rules")).offers("play_last_rules")


@pytest.mark.short_deals
async def test_the_last_rules_are_exported_and_forgotten(club):
    ann, privacy = club.member("Ann"), club.env.bot.services.store.privacy
    ben, _options = await play_own_rules(club, ann)
    assert (await privacy.export(ann.id))["matches"][0]["opened_by_you"]["options"]["eight_kill"]
    assert "opened_by_you" not in (await privacy.export(ben.id))["matches"][0]
    await privacy.forget(ann.id, 0)
    await ann.slash("start")
    assert not ann.hand.offers("play_last_rules")


@pytest.mark.parametrize("is_host", [True, False])
async def test_a_manager_saves_a_lobbys_rules(club, is_host):
    boss = club.member("Boss", manage_guild=True)
    (host,) = await club.lobby(boss if is_host else "Ann", rules="daifugo")
    assert not (await host.press("host_controls")).offers("ask_rules_name")
    await host.press_id(f"switch_option:t{club.table.view.id}:jack_back:1")
    if not (await boss.press_table("rules")).offers("ask_rules_name"):
        await boss.press("host_controls")
    await boss.press("ask_rules_name")
    await boss.submit(text="party")
    await boss.try_again()
    assert (await boss.submit(text="Friday")).shows("Friday")
    assert club.table.shows("Friday")
    other = club.elsewhere(club.guild.create_text_channel("more"))
    await other.lobby("Cy", rules="friday")
    assert other.table.view.options == PRESETS["daifugo"].changed({"jack_back": True})


async def test_a_host_who_is_no_manager_cannot_save_rules(club):
    (ann,) = await club.lobby("Ann")
    assert refusal(await ann.press_id(f"save_rules:{club.table.view.id}", typed="Mine"))
    assert not club.query("SELECT * FROM changes")


async def test_with_instant_passes_no_turn_is_a_forced_pass_and_everyone_is_told(club, snapshot):
    members = ann, ben = await club.lobby("Ann", "Ben", computers=2, rounds=1)
    await ann.press("host_controls")
    await ann.press("instant_passes")
    assert club.table == snapshot
    await club.restart()
    await ann.press_table("deal")
    await ben.press_table("hand")
    assert (await ben.slash("rules")).shows("⏩")
    while club.table.phase is Phase.PLAYING:
        position = club.live.table.round.position
        assert not position.pile or can_answer(position, position.hands[position.to_act()[0]])
        await club.step(members)
    await ann.press_table("rematch")
    assert club.table.view.instant_passes


async def test_instant_passes_cost_forfeits_and_stop_at_whoever_can_play(club):
    ann, ben, cy = await club.lobby("Ann", "Ben", "Cy", rules="drinking")
    await ann.press("host_controls")
    await ann.press("instant_passes")
    club.rng.dealt = 6
    club.rng.stack(["KS 3S", "4H 5H", "AD 6D"])
    await ann.press("host_deal")
    await ann.press("KS")
    assert (cy.hand.my_turn, ben.hand.my_turn) == (True, False)
    assert club.table.passed == ["Ben"]
    assert club.table.shows("Ben", "⏩", "Cy")
    assert [club.seat(name).forfeits for name in ("Ann", "Ben", "Cy")] == [0, 1, 0]


async def test_instant_passes_do_not_make_a_sleeper_present(club):
    ann, ben, cy = await club.lobby("Ann", "Ben", "Cy", rounds=1)
    await ann.press("host_controls")
    await ann.press("instant_passes")
    club.rng.dealt = 12
    club.rng.stack(["KS QS JS 10S", "3H 4H 5H 6H", "3D 4D 5D 7D"])
    await ann.press("host_deal")
    while not ann.hand.is_out:
        await ann.play_simply()
    while club.table.phase is Phase.PLAYING:
        await (club.wait(60) if ben.hand.my_turn else cy.play_simply())
    assert club.query("SELECT absent FROM placings ORDER BY seat") == [(0,), (1,), (0,)]


@pytest.mark.parametrize(("pace", "mentioned"), [(60, False), (120, True)])
async def test_a_player_who_is_choosing_cards_is_mentioned_only_after_a_quiet_minute(club, pace, mentioned):
    members = await club.lobby("Ann", "Ben", "Cy")
    await members[0].press("host_controls")
    await members[0].pick("choose_pace", str(pace))
    await members[0].press("host_deal")
    leader = next(member for member in members if member.hand.my_turn)
    await club.wait(20)
    await leader.press("choose")
    await club.wait(pace / 2 - 15)
    assert not club.mentions
    await club.wait(20)
    assert bool(club.mentions) is mentioned
