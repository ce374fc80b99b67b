"""A practice table as a value: one person against computers, on fresh deals or given ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.tables import completions, lobby, rounds, turns
from bot.tables.states import Phase, Policy, Source, Venue
from bot.tables.table import Player, PracticeState, Table
from engine.cards import size
from engine.players import Level
from engine.records import Record
from engine.round import Round
from engine.rules import lasting

USUAL_ROUNDS = 3
USUAL_COMPUTERS = 3


@dataclass(frozen=True, slots=True, repr=False)
class Given:
    """Rounds to play, each as dealt or from some move on, and the seat to play them from."""

    rounds: tuple[Round, ...]
    seat: int
    tag: str = ""
    """A person may open one table under each tag."""
    earlier_place: int | None = None
    """Where they came when they first played it, from 0."""


def cut(record: Mapping[str, Any], moves: int) -> Round:
    """A stored round as it stood after this many moves."""
    return Record.model_validate({**record, "moves": record["moves"][:moves]}).round()


def new_table(
    guild_id: int, channel_id: int, person: Person, setup: lobby.Setup, given: Given | None, rng: Random
) -> Table:
    """A table that is dealt, and has yet to be saved."""
    assert setup.policy.is_practice
    if given:
        others = len(given.rounds[0].deal.hands) - 1
        options = setup.options.changed(lasting(len(given.rounds)))
        setup = replace(setup, options=options, computers=setup.computers[:1] * others)
    table = lobby.gathered(guild_id, channel_id, [person], replace(setup, minutes=0, invited=()))
    table = replace(table, venue=Venue.PRIVATE, host=None, opener=person.id)
    if given:
        own, *players = table.players
        players.insert(given.seat, own)
        table = replace(
            table,
            players=tuple(replace(player, number=seat) for seat, player in enumerate(players)),
            practice=PracticeState(given.rounds, given.tag, given.earlier_place),
        )
    return rounds.deal(table, rng)


def again(table: Table, level: Level) -> tuple[lobby.Setup, Given | None]:
    """How to open a closed table's game as practice: the same round for a retry, and otherwise new deals."""
    if table.policy not in (Policy.CASUAL, Policy.PRACTICE, Policy.RETRY):
        raise Refusal(Reason.ALREADY_PLAYED)
    given, options = None, table.options
    if table.policy is Policy.RETRY:
        if (round_ := table.practice.given[0]) is None:
            raise Refusal(Reason.TABLE_CLOSED)
        given = Given((round_,), owner(table).number, earlier_place=table.practice.earlier_place)
    elif table.policy is Policy.CASUAL:
        options = options.changed(lasting(USUAL_ROUNDS))
    computers = (level,) * (len(table.match.seating) - 1)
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
    """Whether computers wait because the player could complete a four. They ask once for each."""
    if table.phase is not Phase.PLAYING or table.practice.declined == _pile_mark(table):
        return False
    return own_seat(table) in completions.able_seats(turns.running(table).position)


def decline(table: Table, decision: int) -> Table:
    """The player keeps the cards that would complete a four."""
    if not table.policy.is_practice or decision != table.decision or not offers_completion(table):
        raise Refusal(Reason.STALE)
    return table.with_practice(declined=_pile_mark(table))


def stop(table: Table) -> Table:
    if not table.policy.is_practice:
        raise Refusal(Reason.STALE)
    if not table.policy.players_may_stop:
        raise Refusal(Reason.NO_STARTING_AGAIN)
    return rounds.stopped(table)


def _pile_mark(table: Table) -> tuple[int, int]:
    """It stays the same through passes, and changes with any play."""
    return table.round_number, sum(map(size, turns.running(table).position.hands))
