"""Time banks keep one slow player from using up a tournament's stage, by shortening that player's turns.

Each turn adds a fixed share to its player's bank, and what the turn takes is drawn from it.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.tables.table import Player, Table


def opened(table: Table, earned_seconds: float, spare_seconds: float) -> Table:
    """Return the table with a time bank for each player."""
    players = tuple(replace(player, spare_seconds=spare_seconds) for player in table.players)
    return replace(table, players=players).with_tournament(earned_seconds=earned_seconds)


def turn_seconds(table: Table, player: Player) -> float:
    """Return how many seconds this player's next turn may last."""
    if player.spare_seconds is None:
        return table.turn_seconds
    return min(table.turn_seconds, table.tournament.earned_seconds + player.spare_seconds)


def shortens_turn(table: Table, player: Player) -> bool:
    return turn_seconds(table, player) < table.turn_seconds


def is_low(table: Table, player: Player) -> bool:
    """Return whether slow play has left a player's bank with less than one turn adds to it."""
    return player.spare_seconds is not None and player.spare_seconds < table.tournament.earned_seconds


def charged(table: Table, players: Iterable[Player], seconds: float) -> Table:
    """Return the table with a turn of this many seconds charged to these players' time banks."""
    for player in players:
        if player.spare_seconds is not None:
            left = max(player.spare_seconds + table.tournament.earned_seconds - seconds, 0)
            table = table.with_player(player.number, spare_seconds=left)
    return table
