"""The lobby, and coming and going, as pure actions."""

from random import Random

import pytest

from bot.refusals import Reason
from bot.tables import lobby, moderator_actions, rounds, seats, waits
from bot.tables.states import Ending, Phase, Presence, Vacancy
from engine.options import PRESETS
from engine.players import Level
from tests.bot.tables.actions import ANN, BEN, CY, DEE, EVE, dealt, finished, gathered, person, refused

HOSTS_OWN = {
    "choose_rules": lambda table, by: lobby.choose_rules(table, by, "daifugo", "", PRESETS["daifugo"]),
    "change_options": lambda table, by: lobby.change_options(table, by, {"rounds": 2}),
    "edit_rules": lambda table, by: lobby.edit_rules(table, by, {"runs": True}),
    "set_pace": lambda table, by: lobby.set_pace(table, by, 30),
    "deal": lambda table, by: lobby.deal(table, by, Random(1)),
}
MODERATORS_TOO = {
    "lock": lambda table, by, *moderator: seats.set_locked(table, by, True, *moderator),
    "remove": lambda table, by, *moderator: moderator_actions.remove(table, by, 2, *moderator),
}
ANY_PLAYERS = {
    "add_computer": lobby.add_computer,
    "remove_computer": lobby.remove_computer,
    "set_level": lambda table, by: lobby.set_level(table, by, Level.EASY),
}


@pytest.mark.parametrize("name", HOSTS_OWN | MODERATORS_TOO)
def test_only_the_host_may(name):
    table, action = gathered(ANN, BEN, CY), (HOSTS_OWN | MODERATORS_TOO)[name]
    assert action(table, ANN) != table
    for other in (BEN, EVE, 0, person(ANN).user_id):
        with refused(Reason.NOT_HOST):
            action(table, other)


@pytest.mark.parametrize("name", MODERATORS_TOO)
def test_a_moderator_needs_no_seat(name):
    table, action = gathered(ANN, BEN, CY), MODERATORS_TOO[name]
    assert action(table, 0, True) == action(table, ANN)


@pytest.mark.parametrize("name", ANY_PLAYERS)
def test_any_player_and_no_stranger_may(name):
    table = gathered(ANN, BEN, computers=1)
    assert ANY_PLAYERS[name](table, BEN) != table
    with refused(Reason.NOT_SEATED):
        ANY_PLAYERS[name](table, EVE)


@pytest.mark.parametrize("name", HOSTS_OWN | ANY_PLAYERS)
def test_the_deal_ends_the_setting_up(name):
    with refused(Reason.ALREADY_DEALT):
        (HOSTS_OWN | ANY_PLAYERS)[name](dealt(ANN, BEN, computers=1), ANN)


def test_a_table_has_neither_too_few_nor_too_many():
    with refused(Reason.TOO_FEW_PLAYERS):
        dealt(ANN, BEN)
    with refused(Reason.TABLE_FULL):
        gathered(ANN, BEN, CY, DEE, max_players=3)
    with refused(Reason.TABLE_FULL):
        gathered(ANN, computers=3, max_players=3)
    with refused(Reason.TOO_MANY_PLAYERS):
        lobby.change_options(gathered(ANN, computers=3), ANN, {"max_players": 3})
    with refused(Reason.NO_COMPUTER):
        lobby.remove_computer(gathered(ANN), ANN)


def test_joining_twice_takes_one_seat_and_a_computer_gives_up_its_own():
    table = seats.join(gathered(ANN, computers=2, max_players=3), person(BEN))
    assert (len(table.players), len(table.members)) == (3, 2)
    assert seats.join(table, person(BEN)) == table


def test_whoever_deals_for_an_idle_host_takes_over():
    assert lobby.deal(waits.paused(gathered(ANN, BEN, CY)), BEN, Random(1)).is_host(BEN)


def test_the_host_is_passed_on_and_an_empty_lobby_closes():
    table = seats.leave(gathered(ANN, BEN, computers=1), ANN)
    assert table.is_host(BEN)
    assert seats.leave(table, BEN).ending is Ending.STOPPED


def test_a_lock_stops_strangers_and_not_a_player_who_left():
    table = seats.leave(seats.set_locked(dealt(ANN, BEN, CY), ANN, True), BEN)
    with refused(Reason.LEFT_SEAT):
        seats.attend(table, BEN)
    with refused(Reason.TABLE_LOCKED):
        seats.join(table, person(DEE))
    assert seats.join(table, person(BEN)).member(BEN).is_present


def test_a_newcomer_waits_for_the_next_deal():
    table = seats.join(dealt(ANN, BEN, CY), person(DEE))
    assert table.seat_of(table.member(DEE)) is None
    table = rounds.deal(finished(table), Random(2))
    assert table.seat_of(table.member(DEE)) is not None
    assert table.member(DEE).first_round == 2


def test_a_player_whom_the_host_removes_finishes_the_round_and_cannot_return():
    table = moderator_actions.remove(dealt(ANN, BEN, CY), ANN, 1)
    assert table.member(BEN).is_present
    table = rounds.deal(finished(table), Random(2))
    assert (table.known(BEN).vacancy, len(table.match.seating)) == (Vacancy.REMOVED, 3)
    with refused(Reason.REMOVED):
        seats.join(table, person(BEN))


def test_a_moderator_removes_at_once_and_nobody_removes_themselves_or_a_computer():
    table = dealt(ANN, BEN, computers=1)
    assert moderator_actions.remove(table, 0, 1, moderator=True).known(BEN).presence is Presence.VACATED
    for number in (0, 2, 9):
        with refused(Reason.NO_SUCH_PLAYER):
            moderator_actions.remove(table, ANN, number)


def test_a_forgotten_person_leaves_no_name():
    table = seats.forget(dealt(ANN, BEN, CY), BEN)
    gone = table.known(BEN)
    assert (gone.person.name, gone.person.user_id, gone.is_member) == ("", None, False)
    assert table.phase is Phase.PLAYING
