"""Nothing happens unexplained: upsets, timeouts, refusals, and what a player missed."""

from random import Random

import pytest

from bot.people.people import Person
from bot.servers.settings import DecreeRights
from bot.tables import lobby, rounds, turns
from bot.tables.states import Presence
from bot.tables.view_builders import hand_view, table_view
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.table import table_screen
from engine.events import Kind
from engine.moves import Fault
from engine.options import PRESETS
from engine.players import Level
from tests.seen import refusal

CAPITAL_FALL = RULE_TEXTS["capital_fall"].about
SEVENS = "7C 7D 7H 7S"


async def test_the_hand_has_the_card_order_and_no_list_of_rules(club):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", rules="daifugo", hands=[f"{SEVENS} 3D", "", ""])
    assert "3 4 5 6 7 8 9 10 J Q K A 2 🃏" in ben.hand
    assert RULE_TEXTS["capital_fall"].name not in ben.hand
    await ann.slash("play", cards="7 7 7 7")
    assert "2 A K Q J 10 9 8 7 6 5 4 3 🃏" in ben.hand


async def test_every_move_since_a_turn_is_shown_at_a_big_table(club, snapshot):
    cards = ["3S", "4S", "5S", "6S", "7S", "9S", "10S"]
    members = await club.dealt(*"ABCDEFG", hands=cards)
    for member, card in zip(members, cards, strict=True):
        await member.slash("play", cards=card)
    assert members[0].hand.shows("B", "4♠", "C", "5♠", "D", "6♠", "E", "7♠", "F", "9♠", "G", "10♠")
    assert members[5].hand == snapshot


async def test_choosing_cards_moves_none(club, snapshot):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["5S 5H 9D", "", ""])
    layouts = set()
    for action in ("choose", "5♠", "5♥", "9♦"):
        seen = await ann.press(action)
        rows = [
            tuple(b["label"] for b in part["components"]) for part in seen.components if part["type"] == 1
        ]
        layouts.add((seen.text, *rows[:-2], len(rows[-2]), rows[-1]))
    assert len(layouts) == 1
    assert rows[-2] == snapshot


async def test_timeouts_are_told_with_what_a_second_does(club, snapshot):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["3C", "4C", "5C"])
    await club.wait(60)
    assert club.seat("Ann").warned
    assert [club.table, ann.hand, ben.hand] == snapshot
    await ben.slash("play", cards="4c")
    await cy.slash("play", cards="5c")
    await club.wait(60)
    assert club.seat("Ann").presence is Presence.AWAY
    assert [club.table, ann.hand] == snapshot


async def test_passing_ahead_shows_until_it_is_stopped(club, snapshot):
    ann, _, cy = await club.dealt("Ann", "Ben", "Cy", hands=["3C", "", ""])
    await ann.slash("play", cards="3c")
    assert (await cy.press("pass_ahead")).view.passing_ahead
    assert cy.hand == snapshot
    assert not (await cy.press("pass_ahead")).view.passing_ahead


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("4c", Fault.TOO_WEAK),
        ("4c 7s", Fault.NOT_IN_HAND),
        ("7 7", Fault.NOT_IN_HAND),
        ("2 2", Fault.NOT_IN_HAND),
        ("4c 2d", Fault.NOT_A_COMBINATION),
        ("4c 4d 4h joker", Fault.NOT_A_COMBINATION),
    ],
)
async def test_a_refusal_gives_the_one_reason_that_applies(club, typed, fault, snapshot):
    await club.house(jokers=1, jokers_wild=True, wilds_in_quads=False, unbeatable_clears=False)
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=[f"2S 2H 2C {SEVENS}", "4C 4D 4H 2D JK", ""])
    await ann.slash("play", cards="2s")
    assert refusal(await ben.slash("play", cards=typed), fault) == snapshot


async def _go_out_first(club, members, winner):
    """The winner plays whenever they can, and the others only when they must."""
    while not club.table.finishing_order:
        member = next(member for member in members if member.hand.my_turn)
        passes = member is not winner and "pass" in member.hand.moves
        await (member.press("pass") if passes else member.play_simply())


@pytest.mark.short_deals
async def test_a_capital_fall_is_explained_to_the_end_of_its_round(club):
    await club.house(capital_fall=True, exchange="off")
    members = await club.dealt("Ann", "Ben", "Cy", "Dee")
    ann, ben, *_ = members
    await _go_out_first(club, members, ann)
    await club.play_round(members)
    await club.wait(15)
    await _go_out_first(club, members, ben)
    assert CAPITAL_FALL in club.table
    assert CAPITAL_FALL in ann.hand
    await club.play_round(members)
    assert CAPITAL_FALL in club.table
    assert CAPITAL_FALL in ann.hand


@pytest.mark.short_deals(cards=21)
async def test_a_slow_table_recaps_a_round_that_ended_meanwhile(club, snapshot):
    members = ann, ben, cy = await club.lobby("Ann", "Ben", "Cy")
    await ann.press_table("rules")
    await ann.pick("choose_pace", "86400")
    await ann.press_table("deal")
    await ann.slash("hand")
    await _go_out_first(club, members, ben)
    await club.play_round(members)
    for member in members:
        await member.press_table("next_round")
    await club.restart()
    recap = await ben.slash("hand")
    assert recap.table.previous.seated[recap.table.previous.public.board.out[0]].name == "Ben"
    assert [recap, await cy.slash("hand")] == snapshot


async def test_a_pile_that_passes_clear_names_its_winner(club, snapshot):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["3C", "", ""])
    await ann.slash("play", cards="3c")
    await ben.slash("pass")
    await cy.slash("pass")
    assert ann.hand.leads
    assert [club.table, ann.hand] == snapshot


async def test_a_timed_table_shows_when_it_ends(club):
    await club.dealt("Ann", "Ben", "Cy", minutes=15)
    assert f"<t:{club.table.view.ends_at}:" in club.table


@pytest.mark.parametrize("rule", ["capital_fall", "gekokujo", "forbidden_finish"])
def test_a_solo_round_that_is_played_out_at_once_still_explains_an_upset(rule):
    options = PRESETS["president"].changed({rule: True, "target_points": 0, "exchange": "off"})
    setup = lobby.Setup("president", "", options, 60, DecreeRights(), (Level.EASY,) * 3)
    rng = Random(1)
    table = lobby.seated_table(1, 1, [Person(1, 1, "Ann")], setup, rng).with_player(0, level=Level.EASY)
    for _ in range(200):
        table = turns.play_out(table)
        ann = table.seat_of(table.player(0))
        if any(e.rule == rule and (e.seat == ann or e.kind is Kind.FIRED) for e in table.round.events):
            break
        table = rounds.deal(table, rng)
    view, render = table_view(table), RenderOptions()
    for screen in (table_screen(view, render), hand_screen(hand_view(table, view, table.player(0)), render)):
        assert RULE_TEXTS[rule].about in repr(screen.components).replace("\\'", "'")
