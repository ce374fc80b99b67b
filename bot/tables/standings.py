"""This module decides a match's result: who was absent, who may win, and the order of the players."""

from bot.tables.states import Ending, Policy, Source, Unplaced, Vacancy
from bot.tables.table import Player, Table
from engine.moves import Verb

PEOPLE_FOR_A_REIGN = 3


def moves_made(table: Table, seat: int, since: int = 0) -> list[Source]:
    """Return the source (player, timeout or computer) of each move that a seat made in this round.

    Moves made after computers took over for everyone are left out.
    """
    assert table.round is not None
    made = list(zip(map(str.split, table.round.moves), table.sources, strict=True))
    return [source for (mover, *_), source in made[since : table.taken_over_at] if mover == str(seat)]


def walked_out(table: Table, seat: int) -> bool:
    """Return whether a human gave up their seat before playing their last card in the finished round."""
    assert table.round is not None
    made = zip(map(str.split, table.round.moves), table.sources, strict=True)
    # Leaving after playing one's last card is not walking out, even with ranks still to name.
    last = [source for (mover, verb, *_), source in made if mover == str(seat) and verb != Verb.NAME][-1:]
    went_out = not table.round.position.hands[seat] and last != [Source.COMPUTER]
    return not (table.at_seat(seat).is_member or went_out)


def was_absent(table: Table, seat: int) -> bool:
    """Return whether a human was absent from the finished round.

    They were if they never came, walked out, or made fewer than half of their own moves.
    """
    player = table.at_seat(seat)
    if player.person is None:
        return False
    sources = moves_made(table, seat, player.excused_moves)
    made = [source for source in sources if source not in (Source.GIVEN, Source.FORCED)]
    return not player.arrived or walked_out(table, seat) or 2 * made.count(Source.PLAYER) < len(made)


def missed_match(table: Table, player: Player) -> bool:
    """Return whether a player missed at least half of their rounds, or walked out of a tournament's match."""
    seat = table.seat_of(player)
    must_stay = player.person and not table.policy.waits_for_absent
    if must_stay and table.round and seat is not None and walked_out(table, seat):
        return True
    return 2 * player.missed >= table.match.rounds_played - player.first_round + 1


def why_unplaced(table: Table, player: Player) -> Unplaced | None:
    """Return the reason that a player cannot win the match, or None if they can."""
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
    """Rank everyone who was dealt in, by total points and then by the last round.

    Those who cannot win come last.
    """
    totals = table.match.totals
    players = map(table.player, dict.fromkeys((*table.match.standings(), *totals)))
    return sorted(players, key=lambda player: (not may_win(table, player), -totals[player.number]))


def match_winner(table: Table) -> Player | None:
    """Return the match's winner, if it has one. The podium, boards, history and tournaments all use this."""
    if table.ending is not Ending.WON:
        return None
    first = standings(table)[0]
    return first if may_win(table, first) else None


def rounds_attended(table: Table, player: Player) -> int:
    return table.match.rounds_played - player.first_round + 1 - player.missed


def match_loser(table: Table) -> Player | None:
    """Return the player who lost the match, if it has a winner. The podium and the Scumbag's role use this.

    It is whoever finished lowest, provided that they played at least half of the match. Otherwise nobody
    lost it: the broom neither goes to someone who was not there, nor passes from them to a better player.
    """
    if (winner := match_winner(table)) is None:
        return None
    totals, order = table.match.totals, table.match.order

    def tie_break(player: Player) -> int:
        # Whoever left before the last round loses a tie, or leaving would be a way to hand on the broom.
        if player.number in order:
            return order.index(player.number)
        return len(order) if _may_lose(table, player) else -1

    loser = max(map(table.player, totals), key=lambda player: (-totals[player.number], tie_break(player)))
    return loser if _may_lose(table, loser) and loser is not winner else None


def _may_lose(table: Table, player: Player) -> bool:
    played = 2 * rounds_attended(table, player) >= table.match.rounds_played
    return played and why_unplaced(table, player) in (None, Unplaced.CONCEDED)


def decides_reign(table: Table) -> bool:
    """Return whether a match decides who is its server's reigning President and Scumbag.

    It must be a casual match with a winner, in which enough people each played at least one round.
    """
    if table.policy is not Policy.CASUAL or match_winner(table) is None:
        return False
    players = map(table.player, table.match.totals)
    return sum(1 for p in players if p.person and rounds_attended(table, p) > 0) >= PEOPLE_FOR_A_REIGN
