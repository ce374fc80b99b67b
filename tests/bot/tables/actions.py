"""Tables for testing the pure actions. No person's id is a player's number or a user's id."""

from contextlib import contextmanager
from random import Random

import pytest

from bot.people.people import Person
from bot.refusals import Refusal
from bot.servers.settings import DecreeRights
from bot.tables import lobby, seats, turns
from bot.tables.states import Phase, Source
from engine.options import PRESETS
from engine.players import Level
from engine.players.levels import choose_at_once
from engine.views import seat_view

ANN, BEN, CY, DEE, EVE = range(101, 106)


def person(person_id):
    return Person(person_id, person_id + 9000, f"P{person_id}")


def gathered(*people, computers=0, rights=None, **options):
    """A lobby whose host is the first of them. Their numbers count from 0."""
    setup = lobby.Setup("president", "", PRESETS["president"].changed(options), 60, rights or DecreeRights())
    table = lobby.new_table(1, 1, person(people[0]), setup)
    for other in people[1:]:
        table = seats.join(table, person(other))
    for _ in range(computers):
        table = lobby.add_computer(table, people[0])
    return table


def dealt(*people, **given):
    return lobby.deal(gathered(*people, **given), people[0], Random(1))


def next_move(table):
    """The seat to act, and a legal move for it."""
    seat = table.round.position.to_act()[0]
    return seat, choose_at_once(Level.EASY, seat_view(table.round, seat))


def stepped(table):
    seat, move = next_move(table)
    if not (player := table.at_seat(seat)).is_present:
        return turns.make_move(table, seat, move, Source.COMPUTER)
    return turns.play(table, player.person.id, move, table.decision)


def finished(table):
    while table.phase is Phase.PLAYING:
        table = stepped(table)
    return table


@contextmanager
def refused(reason):
    with pytest.raises(Refusal) as raised:
        yield
    assert raised.value.reason is reason
