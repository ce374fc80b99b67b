"""This module builds and changes practice tables, at which one person plays against computers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.servers.settings import DecreeRights, ServerSettings
from bot.tables import completions, ladder, lobby, rounds, turns
from bot.tables.states import Phase, Policy, Source, Venue
from bot.tables.table import Player, PracticeState, Table
from engine.cards import size
from engine.players import Level
from engine.players.rungs import RUNGS
from engine.records import Record
from engine.round import Round
from engine.rules import lasting

USUAL_ROUNDS = 3
USUAL_COMPUTERS = 3


@dataclass(frozen=True, slots=True, repr=False)
class Given:
    """This holds prepared rounds for a practice table, and the seat that the person takes.

    A round may start at its deal or part of the way through.
    """

    rounds: tuple[Round, ...]
    seat: int
    tag: str = ""
    """The tag names these rounds, and a person may open only one table for each tag."""
    earlier_place: int | None = None
    """This is the place, counted from 0, in which the person finished when they first played the round."""


def cut(record: Mapping[str, Any], moves: int) -> Round:
    """Return a stored round as it stood after this many moves."""
    return Record.model_validate({**record, "moves": record["moves"][:moves]}).round()


def new_table(
    guild_id: int, channel_id: int, person: Person, setup: lobby.Setup, given: Given | None, rng: Random
) -> Table:
    """Return a new practice table with its first round dealt. It has not been saved yet."""
    assert setup.policy.is_practice
    if given:
        others = len(given.rounds[0].deal.hands) - 1
        options = setup.options.changed(lasting(len(given.rounds)))
        setup = replace(setup, options=options, computers=setup.computers[:1] * others)
    table = lobby.table_with(guild_id, channel_id, [person], replace(setup, minutes=0, invited=()))
    table = replace(table, venue=Venue.PRIVATE, host=None, opener=person.id)
    rung = table.players[-1].rung
    if given:
        own, *players = table.players
        players.insert(given.seat, own)
        table = replace(
            table,
            players=tuple(replace(player, number=seat) for seat, player in enumerate(players)),
            practice=PracticeState(given.rounds, given.tag, earlier_place=given.earlier_place),
        )
    return rounds.deal(table.with_practice(rung=rung), rng)


def ladder_setup(rung: int, settings: ServerSettings) -> lobby.Setup:
    """Return the setup for a match against a rung of the ladder."""
    return lobby.Setup(
        *(ladder.PRESET, "", ladder.OPTIONS, settings.turn_seconds, DecreeRights()),
        computers=(RUNGS[rung - 1],) * (ladder.SEATS - 1),
        policy=Policy.LADDER,
    )


def again(table: Table, level: Level) -> tuple[lobby.Setup, Given | None]:
    """Return the setup for playing a closed table's game again as practice.

    A retry gets the same round again, and any other table gets new deals.
    """
    if table.policy not in (Policy.CASUAL, Policy.PRACTICE, Policy.RETRY):
        raise Refusal(Reason.ALREADY_PLAYED)
    given, options = None, table.options
    if table.policy is Policy.RETRY:
        if (round_ := table.practice.given[0]) is None:
            raise Refusal(Reason.TABLE_CLOSED)
        given = Given((round_,), owner(table).number, earlier_place=table.practice.earlier_place)
    elif table.policy is Policy.CASUAL:
        options = options.changed(lasting(USUAL_ROUNDS))
    rung = table.practice.rung
    computers = (RUNGS[rung - 1] if rung else level,) * (len(table.match.seating) - 1)
    setup = lobby.Setup(table.preset, table.rules_name, options, table.turn_seconds, table.rights, computers)
    return replace(setup, policy=Policy.RETRY if given else Policy.PRACTICE, rematch_of=table.id), given


def can_be_opened_again(table: Table) -> bool:
    """Say whether closing a table loses nothing: it is a second try in which its player has not moved."""
    return table.policy is Policy.RETRY and Source.PLAYER not in table.sources


def owner(table: Table) -> Player:
    return next(player for player in table.players + table.departed if player.person)


def own_seat(table: Table) -> int:
    return table.match.seating.index(owner(table).number)


def offers_completion(table: Table) -> bool:
    """Return whether the computers are waiting for the player to complete a four of a kind or decline to."""
    if table.phase is not Phase.PLAYING or table.practice.declined == _pile_id(table):
        return False
    return own_seat(table) in completions.able_seats(turns.running(table).position)


def decline(table: Table, decision: int) -> Table:
    """Record that the player declines to complete the four of a kind, so that the computers play on."""
    if not table.policy.is_practice or decision != table.decision or not offers_completion(table):
        raise Refusal(Reason.STALE)
    return table.with_practice(declined=_pile_id(table))


def stop(table: Table) -> Table:
    if not table.policy.is_practice:
        raise Refusal(Reason.STALE)
    if not table.policy.players_may_stop:
        raise Refusal(Reason.NO_STARTING_AGAIN)
    return rounds.stopped(table)


def _pile_id(table: Table) -> tuple[int, int]:
    """Return a value that identifies the current pile: it changes with every play, but not with a pass."""
    return table.round_number, sum(map(size, turns.running(table).position.hands))
