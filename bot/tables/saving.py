"""A table's saved form, and the results that a change to it leaves behind."""

import json
from collections import Counter
from dataclasses import replace

from pydantic import TypeAdapter

from bot.storage.matches import Save, SavedTable
from bot.storage.people import People
from bot.storage.results import FinishedRound, Placing
from bot.tables.table import Ending, Phase, Source, Table
from engine.feats import feats
from engine.records import record_of
from engine.standing import points_by_place

VERSION = 1
_TABLE = TypeAdapter(Table)


class UnreadableTable(Exception):
    """A saved table that this version cannot bring back. Its text never quotes the table."""


def dump(table: Table) -> str:
    return _TABLE.dump_json(table).decode()


async def load(saved: SavedTable, people: People) -> Table:
    if saved.version != VERSION:
        raise UnreadableTable(f"it has format {saved.version}, and this version reads {VERSION}")
    try:
        state = json.loads(saved.state)
        ids = [int(player["person"]) for player in state["players"] if player["person"] is not None]
        table = _TABLE.validate_python(state, context=await people.by_id(ids))
    except (ValueError, LookupError, TypeError) as error:
        raise UnreadableTable(f"its state is damaged ({type(error).__name__})") from None
    if not set(table.match.seating) <= {player.number for player in table.players} & set(table.match.totals):
        raise UnreadableTable("a seat has no player")
    return replace(_sharing_options(table), id=saved.id)


def _sharing_options(table: Table) -> Table:
    """Each table is read with two copies of its options, at 4 KB each. A rulebook keeps one for all."""
    if not (round_ := table.round):
        return table
    shared = round_.position.rules.options
    match = replace(table.match, options=shared) if table.options == shared else table.match
    return replace(table, match=match, round=replace(round_, deal=replace(round_.deal, options=shared)))


def save_of(before: Table, after: Table, at: float) -> Save:
    finished = _finished(after) if after.match.rounds_played > before.match.rounds_played else None
    winner = after.player(after.match.standings()[0]) if after.ending is Ending.WON else None
    winner_id = winner.person.id if winner and winner.person and winner.is_member else None
    return Save(
        after.id, after.guild_id, VERSION, dump(after), at, finished, after.phase is Phase.CLOSED, winner_id
    )


def _finished(table: Table) -> FinishedRound:
    assert table.round is not None
    movers = [int(move.split()[0]) for move in table.round.moves]
    made = Counter(zip(movers, table.sources, strict=True))
    points = points_by_place(table.options, len(table.match.seating))
    placings = []
    for place, seat in enumerate(table.round.position.out):
        player = table.at_seat(seat)
        by_computer = made[seat, Source.COMPUTER]
        # Leaving after one's last card is not walking out.
        unplayed = by_computer or table.round.position.hands[seat]
        absent = (not player.is_member and bool(unplayed)) or 2 * by_computer > movers.count(seat)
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
                absent=player.person is not None and absent,
                removed=player.person is not None and player.person.id in table.removed and absent,
                feats=" ".join(feats(table.round, seat)),
            )
        )
    record = {**record_of(table.round), "sources": list(table.sources)}
    named = table.options.points
    scoring = named if isinstance(named, str) else " ".join(map(str, named))
    return FinishedRound(table.round_number, scoring, record, tuple(placings))
