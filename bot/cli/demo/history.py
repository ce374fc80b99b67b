"""This module fills the demo's boards with matches that computers play in the members' names."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.durations import DAY
from bot.people.people import Person
from bot.servers.settings import DecreeRights
from bot.tables import lobby, rounds, saving, seats, turns
from bot.tables.states import Phase, Source
from bot.tables.store import Matches, Place
from bot.tables.table import Table
from engine.options import PRESETS
from engine.players import easy
from engine.views import seat_view

DAYS = 21
MATCHES = 13
ROUNDS = 3

_SEED = 1
_GAMES = ("daifugo", "president")
_PEOPLE_A_TABLE = 5
_ROUND_SECONDS = 5 * 60
_TURN_SECONDS = 60


async def simulate_history(matches: Matches, place: Place, people: Sequence[Person], now: float) -> None:
    rng = Random(_SEED)
    # People differ in skill, so that the boards have a top and a bottom.
    skill = {person.id: rng.random() for person in people}
    for number in range(MATCHES):
        at = now - DAYS * DAY * (1 - number / MATCHES)
        game = _GAMES[number % len(_GAMES)]
        options = PRESETS[game].changed({"rounds": ROUNDS})
        setup = lobby.Setup(game, "", options, _TURN_SECONDS, DecreeRights())
        seated = rng.sample(people, min(_PEOPLE_A_TABLE, len(people)))
        table = lobby.seated_table(place.guild_id, place.channel_id, seated, setup, rng)
        table = replace(table, id=await matches.create(place, saving.VERSION, saving.dump(table), at))
        while table.phase is not Phase.CLOSED:
            dealt = rounds.deal(table, rng) if table.phase is Phase.BETWEEN else table
            table, at = _played_out(dealt, skill, rng), at + _ROUND_SECONDS
            await matches.save(saving.save_of(dealt, table, at))
        await matches.mark_announced(table.id)


def _played_out(table: Table, skill: dict[int, float], rng: Random) -> Table:
    """Play a round to its end.

    A person's skill is the share of their moves that `easy` makes, and the rest are random. The network would
    make the demo slow to start.
    """
    while table.phase is Phase.PLAYING:
        round_ = turns.running(table)
        seat = round_.position.to_act()[0]
        if person := table.at_seat(seat).person:
            view = seat_view(round_, seat)
            move = easy.choose(view) if rng.random() < skill[person.id] else rng.choice(view.legal_moves())
            table = turns.make_move(seats.attend(table, person.id), seat, move, Source.PLAYER)
        else:
            table = turns.computer_move(table, seat)
    return table
