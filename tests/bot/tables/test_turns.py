"""Moves at a table, as pure actions."""

from random import Random

from bot.model.people import Person
from bot.model.server_settings import DecreeRights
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
