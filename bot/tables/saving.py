"""This module turns a table into JSON and back, and works out the results to store with each change."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from pydantic import TypeAdapter

from bot.boards.results import FinishedRound, Placing
from bot.tables.decree import without_decreed_power_names
from bot.tables.practice_store import TableStores
from bot.tables.standings import decides_reign, match_loser, match_winner, was_absent
from bot.tables.states import Ending, Phase, Vacancy
from bot.tables.store import Save, SavedTable
from bot.tables.table import Table
from engine.cards import CARDS
from engine.feats import feats
from engine.options import FEWEST_SEATS, MOST_SEATS, PRESETS, option_behind
from engine.players.rungs import RUNGS
from engine.records import record_of
from engine.rules import CATALOGUE
from engine.scoring import points_by_place

VERSION = 2
_FAR = 1e10
"""No real duration or Unix time is this large, so a saved value above it is damaged."""
_TABLE = TypeAdapter(Table)


class UnreadableTable(Exception):
    """This is raised for a saved table that cannot be loaded. Its message never quotes the saved state."""


def dump(table: Table) -> str:
    return _TABLE.dump_json(table).decode()


async def load(saved: SavedTable, store: TableStores) -> Table:
    if saved.version != VERSION:
        raise UnreadableTable(f"it has format {saved.version}, and this version reads {VERSION}")
    try:
        state = json.loads(saved.state)
        players = state["players"] + state["departed"]
        ids = [int(player["person"]) for player in players if player["person"] is not None]
        table = _TABLE.validate_python(state, context=await store.people.by_id(ids))
        contradiction = next((told for told, holds in _checks(table, saved) if not holds), None)
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
        raise UnreadableTable(f"its state is damaged ({type(error).__name__})") from None
    if contradiction:
        raise UnreadableTable(contradiction)
    return replace(_sharing_options(table), id=saved.id)


def _checks(table: Table, saved: SavedTable) -> Iterator[tuple[str, bool]]:
    """Yield each consistency check on a loaded table, as an error message and whether the check passed."""
    match, round_, phase = table.match, table.round, table.phase
    seating, current = set(match.seating), {player.number for player in table.players}
    numbers = [player.number for player in table.players + table.departed]
    yield "it is in another channel", (table.guild_id, table.channel_id) == (saved.guild_id, saved.channel_id)
    yield "it is both open and closed", saved.is_open != (phase is Phase.CLOSED)
    fired = set(map(option_behind, table.first_fired))
    yield "its rules are unknown", table.preset in PRESETS and fired <= CATALOGUE.keys()
    yield "its clock is wrong", 0 < table.turn_seconds < _FAR and 0 <= (table.waiting_since or 0) < _FAR
    clock = table.clock
    times = (table.minutes, clock.read_at, clock.played, *chain(*clock.thinking.values()))
    yield "its match clock is wrong", all(0 <= time < _FAR for time in times)
    rungs = (table.practice.rung, *(player.rung for player in table.players + table.departed))
    yield "a rung is unknown", all(0 <= rung <= len(RUNGS) for rung in rungs)
    yield "two players have one number", len(set(numbers)) == len(numbers)
    yield "a number would be given twice", all(number < table.next_number for number in numbers)
    yield "a seat has no player", len(seating) == len(match.seating) and seating <= current
    yield "a total has no player", seating <= match.totals.keys() <= set(numbers)
    yield "the last order is of other seats", sorted(match.order) in ([], sorted(seating))
    yield "its winner has no seat", table.winner in (None, *seating)
    yield "its decree has no author", all(d.by in numbers for d in (table.decree, table.next_decree) if d)
    if phase is Phase.LOBBY:
        yield "its lobby has no host", table.host in {player.number for player in table.members}
        yield "its lobby is dealt", not (seating or round_)
    elif phase is not Phase.CLOSED:
        yield "it has too few or too many seats", FEWEST_SEATS <= len(seating) <= MOST_SEATS
        yield (
            "its rounds are miscounted",
            table.round_number == match.rounds_played + (phase is Phase.PLAYING),
        )
        yield "its result has no order", phase is Phase.PLAYING or bool(match.order)
        yield "its round is in another phase", not round_ or round_.over == (phase is Phase.BETWEEN)
    elif table.ending is Ending.WON:
        yield "nobody played in it", bool(seating)
    if table.practice.given and phase is not Phase.CLOSED:
        yield (
            "its given rounds are miscounted",
            table.round_number <= len(table.practice.given) == match.options.rounds,
        )
        yield (
            "a given round is refused",
            all(r and len(r.deal.hands) == len(seating) for r in table.practice.given),
        )
    if round_:
        yield "its round has other seats", len(round_.deal.hands) == len(seating)
        yield "a move has no source", len(round_.moves) == len(table.sources)
        drawn = (drawn for draw in table.draws for drawn in draw)
        yield "its draw is of other seats", all(0 <= s < len(seating) and card in CARDS for s, card in drawn)


def _sharing_options(table: Table) -> Table:
    """Make a loaded table share its rulebook's options object, which saves two copies of 4 KB each."""
    if not (round_ := table.round):
        return table
    shared = round_.position.rules.options
    match = replace(table.match, options=shared) if table.options == shared else table.match
    return replace(table, match=match, round=replace(round_, deal=replace(round_.deal, options=shared)))


def save_of(before: Table, after: Table, at: float) -> Save:
    finished = _finished(after) if after.match.rounds_played > before.match.rounds_played else None
    winner, loser = match_winner(after), match_loser(after)
    return Save(
        after.id,
        after.guild_id,
        VERSION,
        dump(after),
        at,
        finished,
        closed=after.phase is Phase.CLOSED,
        winner_id=winner.person.id if winner and winner.person else None,
        winning_computer=winner.nickname if winner and not winner.person else None,
        loser_id=loser.person.id if loser and loser.person else None,
        decides_reign=decides_reign(after),
    )


def _finished(table: Table) -> FinishedRound:
    assert table.round is not None
    points = points_by_place(table.options, len(table.match.seating))
    placings = []
    for place, seat in enumerate(table.round.position.out):
        player, absent = table.at_seat(seat), was_absent(table, seat)
        placings.append(
            Placing(
                seat=seat,
                player=player.number,
                person_id=player.person.id if player.person else None,
                level=None if player.person else player.level.value,
                nickname=player.nickname,
                place=place,
                points=points[place],
                total=table.match.totals[player.number],
                absent=absent,
                removed=absent and player.vacancy is Vacancy.REMOVED,
                no_show=not player.arrived,
                feats=" ".join(feats(table.round, seat)),
            )
        )
    record = {
        **record_of(without_decreed_power_names(table.round, table.options) or table.round),
        "sources": list(table.sources),
    }
    named = table.options.points
    scoring = named if isinstance(named, str) else " ".join(map(str, named))
    return FinishedRound(table.round_number, scoring, record, tuple(placings))
