"""Matches already under way, so that a short run meets every stage of one in its usual share."""

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from bot.store import Store
from bot.tables import lobby, rounds, saving, seats, turns
from bot.tables.states import Phase, Source, Venue
from bot.tables.store import Place, Posted
from bot.tables.table import Table
from bot.text import rule_sets
from cogs.art.emojis import IMAGES
from engine.players import Level, easy
from engine.views import seat_view
from tests.standin.players import Party
from tests.standin.server import StandIn

TURN_SECONDS = 30
"""Short, so that a turn can run out within a run."""


def stock_emojis(discord: StandIn) -> None:
    """As after a bot's first start. Screens with emojis are the larger ones."""
    for name in IMAGES:
        discord.world.add_emoji(name)


async def seed(
    discord: StandIn,
    database: Path,
    parties: Iterable[Party],
    rules: str,
    level: Level = Level.EASY,
    on_tokens: Collection[Party] = (),
    played_into: Callable[[Table, Random], Table] | None = None,
) -> None:
    """Save a table for each party, at a random moment of its match, and give it a public message.

    `played_into` chooses another moment.

    A table `on_tokens` gets none, since no token outlasts a start. It is posted at the first press.
    """
    store, rng = Store(database), discord.rng
    await store.database.open()
    try:
        for party in parties:
            guild_id, channel_id = party.channel.guild_id, party.channel.id
            host, *guests = [await store.people.meet(guild_id, h.id, h.name) for h in party.humans]
            setup = rule_sets.setup_for(await store.servers.settings(guild_id), rules)
            setup = replace(setup, turn_seconds=TURN_SECONDS, computers=(level,) * party.computers)
            venue = Venue.TOKENS if party in on_tokens else Venue.CHANNEL
            table = lobby.new_table(guild_id, channel_id, host, replace(setup, venue=venue))
            for guest in guests:
                table = seats.join(table, guest)
            table = (played_into or _played_into)(rounds.deal(table, rng), rng)
            table_id = await store.matches.create(
                Place(guild_id, channel_id), saving.VERSION, saving.dump(table), time.time(), venue
            )
            if venue is Venue.TOKENS:
                continue
            message = discord.world.create(party.channel, {"components": [{"type": 17, "components": []}]})
            await store.messages.remember(table_id, Posted(message.id, table.round_number))
    finally:
        await store.database.close()


def _played_into(table: Table, rng: Random) -> Table:
    stages = []
    last = rng.randint(1, table.options.rounds or 1)
    while table.phase is Phase.PLAYING:
        round_ = turns.running(table)
        if table.round_number == last and not turns.only_computers_left(table):
            stages.append(table)
        seat = round_.position.to_act()[0]
        table = turns.make_move(table, seat, easy.choose(seat_view(round_, seat)), Source.COMPUTER)
        if table.phase is Phase.BETWEEN and table.round_number < last:
            table = rounds.deal(table, rng)
    return rng.choice(stages)


def left_to_computers(table: Table, rng: Random) -> Table:
    """Play on to the point in the last round at which only computers hold cards."""
    while True:
        played = table
        while played.phase is Phase.PLAYING:
            if played.round_number == played.options.rounds and turns.only_computers_left(played):
                return played
            round_ = turns.running(played)
            seat = round_.position.to_act()[0]
            played = turns.make_move(
                played, seat, rng.choice(seat_view(round_, seat).legal_moves()), Source.PLAYER
            )
            if played.phase is Phase.BETWEEN:
                played = rounds.deal(played, rng)
