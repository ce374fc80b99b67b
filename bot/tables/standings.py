"""A match's one result: who was absent, who may win, and the order that everything else follows."""

from bot.tables.states import Ending, Source, Unplaced, Vacancy
from bot.tables.table import Player, Table
from engine.moves import Verb


def moves_made(table: Table, seat: int, since: int = 0) -> list[Source]:
    """Who made a seat's moves in this round, up to any point at which computers took over from everyone."""
    assert table.round is not None
    made = list(zip(map(str.split, table.round.moves), table.sources, strict=True))[
        since : table.taken_over_at
    ]
    return [source for (mover, *_), source in made if mover == str(seat)]


def walked_out(table: Table, seat: int) -> bool:
    """Whether a human gave up their seat before they had played their last card in the finished round."""
    assert table.round is not None
    made = zip(map(str.split, table.round.moves), table.sources, strict=True)
    # Leaving after playing one's last card is not walking out, even with ranks still to name.
    last = [source for (mover, verb, *_), source in made if mover == str(seat) and verb != Verb.NAME][-1:]
    went_out = not table.round.position.hands[seat] and last != [Source.COMPUTER]
    return not (table.at_seat(seat).is_member or went_out)


def was_absent(table: Table, seat: int) -> bool:
    """Whether a human never came to the finished round, walked out, or made under half of their moves."""
    player = table.at_seat(seat)
    if player.person is None:
        return False
    made = [source for source in moves_made(table, seat, player.excused_moves) if source is not Source.GIVEN]
    return not player.arrived or walked_out(table, seat) or 2 * made.count(Source.PLAYER) < len(made)


def missed_match(table: Table, player: Player) -> bool:
    """Whether someone was absent from half of their rounds. At a tournament's table, leaving is enough."""
    seat = table.seat_of(player)
    must_stay = player.person and not table.policy.waits_for_absent
    if must_stay and table.round and seat is not None and walked_out(table, seat):
        return True
    return 2 * player.missed >= table.match.rounds_played - player.first_round + 1


def why_unplaced(table: Table, player: Player) -> Unplaced | None:
    """None for a player who may win."""
    person = player.person
    if person and person.id in table.barred:
        return Unplaced.REMOVED
    if missed_match(table, player):
        return Unplaced.REMOVED if player.vacancy is Vacancy.REMOVED else Unplaced.ABSENT
    if person and person.id in table.conceded:
        return Unplaced.CONCEDED
    return Unplaced.FORGOTTEN if person and person.user_id is None else None


def may_win(table: Table, player: Player) -> bool:
    return why_unplaced(table, player) is None


def standings(table: Table) -> list[Player]:
    """Everyone who was dealt in, by total and then by the last round. Those who cannot win come last."""
    totals = table.match.totals
    players = map(table.player, dict.fromkeys((*table.match.standings(), *totals)))
    return sorted(players, key=lambda player: (not may_win(table, player), -totals[player.number]))


def match_winner(table: Table) -> Player | None:
    """The one source of a match's winner, for the podium, the boards, the history and a tournament alike."""
    if table.ending is not Ending.WON:
        return None
    first = standings(table)[0]
    return first if may_win(table, first) else None
