"""Who was absent from a round, who may win the match, and who did."""

from bot.tables.states import Ending, Source
from bot.tables.table import Player, Table
from engine.moves import Verb


def moves_made(table: Table, seat: int, but: Verb | None = None) -> list[Source]:
    """Who made a seat's moves in this round."""
    assert table.round is not None
    made = zip(map(str.split, table.round.moves), table.sources, strict=True)
    return [source for (mover, verb, *_), source in made if mover == str(seat) and verb != but]


def was_absent(table: Table, seat: int) -> bool:
    """Whether a human walked out of the finished round, or was away for most of it."""
    assert table.round is not None
    player, made = table.at_seat(seat), moves_made(table, seat)
    if player.person is None or (table.out_of_time and player.is_present):
        return False
    # Leaving after playing one's last card is not walking out, even with ranks still to name.
    last = moves_made(table, seat, but=Verb.NAME)[-1:]
    went_out = not table.round.position.hands[seat] and last != [Source.COMPUTER]
    if not player.is_member and not went_out:
        return True
    return Source.COMPUTER in made and 2 * made.count(Source.PLAYER) < len(made)


def missed_half(table: Table, player: Player) -> bool:
    return 2 * player.missed >= table.match.rounds_played - player.first_round + 1


def forfeited(table: Table, player: Player) -> bool:
    """Whether someone scores nothing at a tournament's table: they missed most of it, or did not stay."""
    seat = table.seat_of(player)
    left = not player.is_present and (seat is None or (table.round is not None and was_absent(table, seat)))
    return player.person is not None and (left or 2 * player.missed > table.match.rounds_played)


def may_win(table: Table, player: Player) -> bool:
    forgotten = player.person is not None and player.person.user_id is None
    absent = missed_half(table, player) if table.policy.waits_for_absent else forfeited(table, player)
    return not (absent or player.removed_rival or forgotten)


def standings(table: Table) -> list[Player]:
    """Everyone who was dealt in, by total and then by the last round. Those who cannot win come last."""
    totals = table.match.totals
    players = map(table.player, dict.fromkeys((*table.match.standings(), *totals)))
    return sorted(players, key=lambda player: (not may_win(table, player), -totals[player.number]))


def match_winner(table: Table) -> Player | None:
    """The one source of a match's winner, for the podium, the boards and the history alike."""
    if table.ending is not Ending.WON:
        return None
    first = standings(table)[0]
    return first if may_win(table, first) else None
