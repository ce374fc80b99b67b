"""Once a round, a player may order someone of lower rank about."""

import json

import pytest

from bot.refusals import Reason
from bot.tables.order import MOVES_ON_TABLE
from bot.tables.states import Phase
from bot.tables.waits import BETWEEN_SECONDS, IDLE_SECONDS
from tests.club import open_club
from tests.cogs.boards.test_history import mine
from tests.cogs.moderation.test_moderation import bar
from tests.cogs.table.teasing import next_round, order, ranked, restrict_by_age, switch_teasing_off

SNACKS, BOW = "Fetch the snacks!", "Bow!"


async def test_two_taps_order_the_loser_and_the_next_table_shows_it_for_three_moves(club, snapshot):
    members = ann, ben, cy = await ranked(club)
    assert [member.hand.offers("order") for member in members] == [True, True, False]
    hand, requests = ann.hand.id, len(club.channel_requests())
    assert await ann.press("order") == snapshot
    await ann.press("give_order:snacks")
    assert ann.hand.id == hand
    assert not ann.hand.offers("order")
    assert [ann.hand, ben.hand, cy.hand] == snapshot
    await next_round(members[:2])
    assert len(club.channel_requests()) == requests
    await cy.press("next_round")
    assert club.table == snapshot
    for _ in range(3):
        assert club.table.shows("President Ann", "Scumbag Cy", SNACKS)
        await club.step(members)
    assert SNACKS not in club.table
    assert not club.mentions


async def test_orders_given_together_take_turns_on_the_table(club):
    members = ann, ben, _ = await ranked(club)
    await order(ann, "bow", "Ben")
    await order(ben)
    await next_round(members)
    assert club.table.shows("Ann", "Ben", BOW)
    assert SNACKS not in club.table
    for _ in range(3):
        await club.step(members)
    assert club.table.shows("Ben", "Cy", SNACKS)
    assert BOW not in club.table


async def test_whoever_is_out_outranks_all_who_still_play_even_in_the_first_round(club):
    club.rng.dealt = 6
    members = ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["3S 3H", "4S 10S", "5S JS"])
    assert not ben.hand.offers("order")
    await ann.press("3H 3S")
    await order(ann, "bow")
    assert not cy.hand.offers("order")
    await club.step(members)
    assert club.table.shows("President Ann", "Cy", BOW)
    await club.play_round(members)
    assert ann.hand.offers("order")


async def test_instant_passes_do_not_use_up_an_orders_time(club):
    club.rng.dealt = 15
    members = ann, *_ = await club.lobby("Ann", "Ben", "Cy", "Dee", "Eli")
    await ann.press_id(f"instant_passes:{club.live.table.id}:1")
    club.rng.stack(["3S 3H 3D", "AH AD 4S", "5S 6S 4H", "7S 8S 9S", "10S JS QS"])
    await ann.press_table("deal")
    await ann.slash("play", cards="3s 3h 3d")
    await order(ann)
    decision = club.live.table.decision
    await members[1].slash("play", cards="ah")
    assert club.live.table.decision > decision + MOVES_ON_TABLE
    assert SNACKS in club.table


async def test_an_order_goes_only_down_the_pecking_order(club):
    ann, ben, cy = await ranked(club)
    table = club.live.table
    picker = await ben.press("order")
    assert not picker.offers("order_whom")
    for target in (ann, ben):
        await ben.press_id(f"give_order:{table.id}:1:{club.seat(target.name).number}:bow")
    assert (await cy.press_id(f"give_order:{table.id}:1:0:bow")).refusal is Reason.NOBODY_TO_ORDER
    stranger = club.member("Dee")
    assert (await stranger.press_id(f"give_order:{table.id}:1:2:bow")).refusal is Reason.NOT_SEATED
    assert club.live.table is table


async def test_neither_a_second_list_nor_a_restart_nor_rejoining_gives_a_second_order(club):
    members = ann, _, _ = await ranked(club)
    hand = ann.hand
    again = (await ann.press("order")).id_of("give_order:bow")
    await ann.press("order", hand)
    await ann.press("give_order:snacks")
    assert (await ann.press_id(again)).refusal is Reason.ALREADY_ORDERED
    await club.restart()
    await ann.press_table("leave")
    await ann.press("confirm_leave")
    assert not (await ann.press_table("join")).offers("order")
    for member in members:
        await member.press_table("next_round")
    assert SNACKS in club.table
    assert (await ann.press_id(again)).refusal is Reason.ALREADY_ORDERED


async def test_an_order_leaves_the_clock_the_buttons_and_the_hand_in_play_alone(club):
    members = await ranked(club)
    await next_round(members)
    await club.play_until(members, lambda: members[2].hand.my_turn)
    ann, _, cy = members
    deadline, hand, requests = club.table.table.deadline, cy.hand, len(club.channel_requests())
    await club.wait(10)
    await order(ann)
    assert club.live.view().deadline == deadline
    assert repr(cy.hand) == repr(hand)
    assert len(club.channel_requests()) == requests
    await cy.press(hand.moves[0], hand)
    assert SNACKS in club.table


async def test_an_order_does_not_put_off_the_next_deal(club):
    ann, _, _ = await ranked(club)
    await club.wait(BETWEEN_SECONDS - 2)
    await ann.press("order")
    await ann.press("give_order:bow")
    await club.wait(2)
    assert club.table.phase is Phase.PLAYING


async def test_an_order_neither_keeps_a_table_awake_nor_wakes_it(club):
    club.rng.dealt = 3
    (ann,) = await club.dealt("Ann", computers=2, hands=["3S", "4S", "5S"])
    await club.play_round([ann])
    await club.wait(IDLE_SECONDS - 5)
    hand = ann.hand
    assert "<" not in (await ann.press("order")).button("order_whom")["label"]
    await ann.press("give_order:bow")
    await club.wait(5)
    assert club.table.paused
    assert (await ann.press_stale("", hand, hand.id_of("order"))).refusal is Reason.NOT_IN_PLAY
    assert club.table.paused


@pytest.mark.parametrize(("rules", "owed"), [("party", 1), ("president", 0)])
async def test_it_is_a_forfeit_of_the_next_round_where_forfeits_are_counted(club, rules, owed):
    members = ann, ben, _ = await ranked(club, rules=rules)
    before = club.seat("Cy").forfeits
    if owed:
        await ben.press("drive")
    await order(ann, "bow", "Ben")
    await order(ben)
    await next_round(members)
    assert (club.seat("Cy").forfeits, club.seat("Cy").round_forfeits) == (before + owed, owed)
    assert club.seat("Ben").round_forfeits == 0


async def test_no_drink_is_offered_or_taken_outside_an_age_restricted_channel(club):
    ann, _, _ = await ranked(club, rules="party")
    picker = await ann.press("order")
    assert not picker.offers("give_order:drink")
    await ann.press_id(picker.id_of("give_order:bow").replace("bow", "drink"))
    assert not club.live.table.orders


async def test_the_driver_is_never_told_to_drink(tmp_path, monkeypatch):
    restrict_by_age(monkeypatch)
    async with open_club(tmp_path / "a.db", drinking_words=True) as club:
        members = ann, ben, cy = await ranked(club, rules="party")
        await order(ben, "drink")
        assert "Drink!" in cy.hand
        await ann.press("order")
        await cy.press("drive")
        picker = await ann.press("give_order:drink")
        assert picker.offers("give_order:bow")
        assert not picker.offers("give_order:drink")
        assert (await ann.press("Ben")).offers("give_order:drink")
        await ann.press("give_order:bow")
        await next_round(members)
        assert len(club.table.table.orders) == 2
        assert "Drink!" not in club.table
        assert "Drink!" not in cy.hand


async def test_opting_out_takes_effect_at_a_running_table_and_outlasts_a_restart(club):
    ann, ben, cy = await ranked(club)
    await order(ben)
    await ann.press("order")
    await cy.slash("settings")
    await cy.press("prefer:teasing")
    assert SNACKS not in ben.hand
    picker = await ann.press("give_order:bow")
    assert picker.shows("Ben")
    assert not picker.offers("order_whom")
    await club.restart()
    await club.wait(BETWEEN_SECONDS)
    assert club.table.phase is Phase.PLAYING
    assert not club.seat("Cy").may_be_teased
    assert SNACKS not in club.table


async def test_a_manager_turns_teasing_off_at_a_running_table(club):
    ann, ben, _ = await ranked(club)
    await ben.press("order")
    await switch_teasing_off(club)
    assert not ann.hand.offers("order")
    assert not ann.hand.offers("react")
    assert not club.table.offers("reactions")
    assert (await ben.press("give_order:bow")).refusal is Reason.NO_TEASING


@pytest.mark.parametrize("silence", ["mute", "time_out"])
async def test_a_muted_member_orders_nobody(club, silence):
    ann, _, _ = await ranked(club)
    picker = await ann.press("order")
    getattr(club, silence)(ann)
    assert (await ann.press_stale("give_order:bow", picker)).refusal == "require_may_talk"
    assert not club.live.table.orders


async def test_a_barred_members_order_is_taken_down(club):
    ann, ben, cy = await ranked(club)
    await order(ann)
    await ben.press("order")
    mod = club.member("Mod", manage_messages=True)
    await bar(mod, ann)
    await bar(mod, ben)
    assert (await ben.press("give_order:bow")).refusal == "require_not_barred"
    assert SNACKS not in cy.hand


@pytest.mark.user_install
async def test_orders_work_on_tokens(club):
    group = club.group_dm()
    members = await ranked(group)
    await order(members[0])
    await next_round(members)
    assert group.table.shows("President Ann", "Scumbag Cy", SNACKS)
    assert not group.channel_requests()


async def test_an_export_holds_orders_and_the_opt_out_and_forgetting_erases_them(club):
    ann, ben, cy = await ranked(club)
    await order(ann)
    await ben.slash("settings")
    await ben.press("prefer:teasing")
    data = [json.loads(await mine(club, member)) for member in (ann, ben, cy)]
    assert [each["matches"][0].get("orders") for each in data] == [
        [{"given_by_you": True, "order": "snacks"}],
        None,
        [{"given_by_you": False, "order": "snacks"}],
    ]
    assert data[1]["preferences"][0]["teasing"] is False
    await cy.slash("privacy")
    await cy.press("ask_to_forget")
    await cy.press("forget_me")
    assert "snacks" not in club.query("SELECT state FROM matches")[0][0]


async def test_a_closed_match_keeps_no_order(club):
    ann, _, _ = await ranked(club)
    await order(ann)
    assert "snacks" in club.query("SELECT state FROM matches")[0][0]
    await ann.slash("stop")
    assert club.table.phase is Phase.CLOSED
    assert "snacks" not in club.query("SELECT state FROM matches")[0][0]


@pytest.mark.short_deals
async def test_a_computer_is_named_on_a_button_without_the_markup_of_its_face(club):
    (ann,) = await club.dealt("Ann", computers=4, rounds=9)
    while len(labels := (await ann.press("order")).labels if ann.hand.offers("order") else []) < 8:
        await ann.slash("hand")
        await club.step([ann])
    assert [label for label in labels if "🤖" in label]
    assert not [label for label in labels if "<:" in label]


async def test_a_fallen_president_gives_no_order_and_takes_one_under_their_new_title(club):
    await club.house(capital_fall=True)
    club.rng.dealt = 8
    members = ann, ben, cy, dee = await club.dealt("Ann", "Ben", "Cy", "Dee")
    await club.finish_in_order(*members)
    await next_round(members)
    while not club.live.table.round.position.demoted:
        mover = next(member for member in members if member.hand.my_turn)
        await (mover.play_simply() if mover is ben or mover.hand.leads else mover.press("pass"))
    assert not ann.hand.offers("order")
    waiting = next(member for member in (cy, dee) if not member.hand.my_turn)
    await order(waiting)
    assert ann.hand.offers("react")
    assert waiting.hand.shows("Scumbag Ann")
