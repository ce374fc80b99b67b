"""The new President's decree, as pure actions."""

from random import Random

from bot.refusals import Reason
from bot.servers.settings import DecreeRights
from bot.tables import decrees, rounds, seats, waits
from tests.bot.tables.actions import ANN, BEN, CY, EVE, dealt, finished, refused


def won(**given):
    table = finished(dealt(ANN, BEN, CY, **given))
    return table, decrees.next_president(table).person.id


def choose(table, by, words="", round_number=1, **changes):
    return decrees.choose(table, by, round_number, table.options.changed(changes), words)


def test_only_this_rounds_president_decrees():
    table, president = won()
    for other in {ANN, BEN, CY} - {president}:
        with refused(Reason.NOT_PRESIDENT):
            choose(table, other, runs=True)
        with refused(Reason.NOT_PRESIDENT):
            decrees.set_menu(table, other, 1, True)
    with refused(Reason.NOT_SEATED):
        choose(table, EVE, runs=True)
    with refused(Reason.NO_DECREE_NOW):
        choose(table, president, round_number=2, runs=True)
    with refused(Reason.NO_DECREE_NOW):
        choose(dealt(ANN, BEN, CY), ANN, runs=True)


def test_a_decree_lasts_one_round():
    table, president = won()
    table = rounds.deal(choose(table, president, "Hats on", runs=True), Random(2))
    assert (table.round.deal.options.runs, table.options.runs) == (True, False)
    table = rounds.deal(finished(table), Random(3))
    assert (table.round.deal.options.runs, table.decree) == (False, None)
    assert table.last_decree.proclamation == "Hats on"


def test_a_proclamation_counts_towards_the_limit():
    table, president = won(decree_limit=2)
    assert choose(table, president, "Hats on", runs=True).next_decree
    with refused(Reason.TOO_MANY_DECREES):
        choose(table, president, "Hats on", runs=True, eight_kill=True)
    with refused(Reason.TOO_MANY_DECREES):
        choose(table, president, runs=True, eight_kill=True, suit_lock=True)


def test_the_servers_rights_and_the_matchs_own_options_hold():
    table, president = won(rights=DecreeRights(("runs",), proclamations=False))
    assert choose(table, president, eight_kill=True).next_decree
    for forbidden in ({"runs": True}, {"words": "Hats on"}, {"target_points": 1}):
        with refused(Reason.DECREE_FORBIDDEN):
            choose(table, president, **forbidden)


def test_an_open_menu_holds_the_deal_but_not_for_a_president_who_left():
    table, president = won()
    table = choose(table, president, runs=True)
    assert waits.wait_of(table).seconds == waits.DECREE_SECONDS
    table = seats.leave(table, president)
    assert waits.wait_of(table).seconds == waits.BETWEEN_SECONDS
    assert rounds.deal(table, Random(2)).decree is None


def test_a_forgotten_president_leaves_no_words():
    table, president = won()
    table = seats.forget(rounds.deal(choose(table, president, "Hats on"), Random(2)), president)
    assert (table.decree.proclamation, table.last_decree.proclamation) == ("", "")
