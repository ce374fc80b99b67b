"""Moves at a table, as pure actions."""

from dataclasses import replace
from random import Random

from bot.people.people import Person
from bot.servers.settings import DecreeRights
from bot.tables import lobby, rounds, turns
from engine.moves import PASS
from engine.options import PRESETS
from engine.players import Level


def test_a_computer_whose_move_is_illegal_makes_a_legal_one(caplog):
    setup = lobby.Setup("president", "", PRESETS["president"], 60, DecreeRights(), (Level.EXPERT,) * 2)
    table = rounds.deal(lobby.new_table(1, 1, Person(1, 1, "Ann"), setup), Random(1))
    leader = table.round.position.turn
    (move,) = turns.computer_move(table, leader, PASS).round.moves
    assert move.startswith(f"{leader} 3")
    assert "found no legal move (IllegalMove)" in caplog.text


def test_a_computer_is_told_the_score_by_seat_and_how_many_rounds_are_left():
    setup = lobby.Setup("tycoon", "", PRESETS["tycoon"], 60, DecreeRights(), (Level.EXPERT,) * 2)
    table = rounds.deal(lobby.new_table(1, 1, Person(1, 1, "Ann"), setup), Random(1))
    totals = {player: 10 * seat for seat, player in enumerate(table.match.seating)}
    table = replace(table, match=replace(table.match, totals=totals, rounds_played=1))
    assert turns.computer_view(table, 0).score == ((0, 10, 20), 2)
    assert turns.computer_view(replace(table, last_round=True), 0).score.rounds_left == 1
