"""This module makes moves at a table, whether they come from a player, a timeout or a computer."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.refusals import Reason, Refusal
from bot.tables import completions, explanations, heavy_work, rounds, seats
from bot.tables.states import Phase, Source
from bot.tables.table import Player, Table
from engine.cards import cards_in
from engine.events import Event, Kind, piles_cleared
from engine.legality import can_answer
from engine.moves import PASS, Move, move_of
from engine.players import Level, rungs
from engine.players.levels import choose_at_once
from engine.players.rungs import Rung
from engine.round import Round, apply
from engine.views import Score, SeatView, seat_view

log = logging.getLogger(__name__)


def running(table: Table) -> Round:
    if table.phase is not Phase.PLAYING or table.round is None:
        raise Refusal(Reason.NO_ROUND)
    return table.round


def play(table: Table, person_id: int, move: Move, decision: int | None) -> Table:
    """Make a player's own move.

    `decision` is the decision that their button was drawn for, or None for a typed move.
    """
    player = table.member(person_id)
    if table.tournament.held:
        raise Refusal(Reason.HELD)
    if decision is not None and decision != table.decision:
        raise Refusal(Reason.STALE)
    seat = table.seat_of(player)
    if seat is None:
        raise Refusal(Reason.NO_ROUND)
    table = seats.attend(table, person_id)
    if player.timeouts or player.passing_ahead:
        table = table.with_player(player.number, timeouts=0, passing_ahead=False)
    return make_move(table, seat, move, Source.PLAYER)


def complete(table: Table, person_id: int, move: Move, decision: int) -> Table:
    """Complete a four of a kind for a player.

    The button works for as long as the four can be completed, even if other moves have been made since it was
    drawn.
    """
    seat = table.seat_of(table.member(person_id))
    round_ = table.round if table.phase is Phase.PLAYING else None
    if seat is None or round_ is None or not 0 <= table.decision - decision <= len(round_.moves):
        raise Refusal(Reason.TOO_LATE)
    if completions.is_open(round_, seat, move):
        return play(table, person_id, move, None)
    # A second tap on a button that has already worked is refused as stale, and not as too late.
    raise Refusal(Reason.STALE if f"{seat} {move}" in round_.moves else Reason.TOO_LATE)


def make_move(table: Table, seat: int, move: Move, source: Source) -> Table:
    round_, events = apply(running(table), seat, move)
    # Two winners return cards under one decision number, so that the first to do so does not make the other's
    # buttons stale.
    same_decision = any(debt.kind is Kind.RETURNED for debt in round_.position.debts)
    players = table.players
    if any(event.kind is Kind.CLEARED for event in events):
        players = tuple(replace(p, passing_ahead=False) if p.passing_ahead else p for p in players)
    if owing := Counter(table.match.seating[event.seat] for event in events if event.kind is Kind.FORFEIT):
        players = tuple(p if p.driver else replace(p, forfeits=p.forfeits + owing[p.number]) for p in players)
    out = round_.position.out
    fired = _first_fired(table, events)
    table = replace(
        table,
        players=players,
        winner=table.match.seating[out[0]] if out else None,
        round=round_,
        first_fired={**table.first_fired, **fired} if fired else table.first_fired,
        sources=(*table.sources, source),
        decision=table.decision + (not same_decision),
    )
    return rounds.score(table) if round_.over else table


def _first_fired(table: Table, events: Sequence[Event]) -> dict[str, int]:
    """Give the rules that a move sets off for the first time, as far as there is room to explain them."""
    new = [
        *dict.fromkeys(event.rule for event in events if event.rule and event.rule not in table.first_fired)
    ]
    room = max(explanations.MOST_AT_ONCE - len(rounds.unread_rules(table)), 0) if new else 0
    return dict.fromkeys(new[:room], table.decision)


def pass_ahead(table: Table, person_id: int, pile: tuple[int, int], passing: bool) -> Table:
    """Turn on or off a player's choice to pass every turn until the pile clears.

    `pile` is the round's number and the pile's number within it.
    """
    table = seats.attend(table, person_id)
    if pile != (table.round_number, piles_cleared(running(table).events)):
        raise Refusal(Reason.STALE)
    return table.with_player(table.member(person_id).number, passing_ahead=passing)


def passes_automatically(table: Table, seat: int) -> bool:
    """Return whether this seat's turn is passed automatically, as its player has asked."""
    position, player = running(table).position, table.at_seat(seat)
    if position.pile is None or position.debts or player.person is None:
        return False
    forced = player.person.preferences.auto_pass and not can_answer(position, position.hands[seat])
    return player.passing_ahead or forced


def with_forced_passes(table: Table) -> Table:
    """Pass for each seat in turn that cannot play, until one can."""
    while (position := running(table).position).pile and not position.debts:
        (seat,) = position.to_act()
        if can_answer(position, position.hands[seat]):
            break
        source = Source.FORCED if table.at_seat(seat).is_present else Source.COMPUTER
        table = make_move(table, seat, PASS, source)
    return table


def awaited(table: Table) -> list[Player]:
    """Return the humans whose move the table is waiting for."""
    if table.phase is not Phase.PLAYING or table.round is None or table.paused:
        return []
    players = [table.at_seat(seat) for seat in table.round.position.to_act()]
    return [player for player in players if player.is_present]


def time_out(table: Table) -> Table:
    for player in awaited(table):
        seat = table.match.seating.index(player.number)
        if passes_automatically(table, seat):
            table = make_move(table, seat, PASS, Source.PLAYER)
        else:
            move = _default_move(seat_view(running(table), seat))
            table = make_move(seats.count_timeout(table, player), seat, move, Source.TIMEOUT)
    return table


def _default_move(view: SeatView) -> Move:
    """Return the move that is made on a timeout, which is always legal.

    It passes if it can, and otherwise leads the opening card or the weakest card, or gives up the weakest
    cards.
    """
    if view.debt:
        return view.payment()
    board = view.public.board
    if board.pile:
        return PASS
    cards = cards_in(view.hand & board.opening_card) or view.cards()
    return move_of(view.readings(cards[:1])[0])


def computer_view(table: Table, seat: int) -> SeatView:
    """Return a seat's view with the match score added, since an expert computer plays to win the match."""
    match = table.match
    left = 1 if table.last_round else match.options.rounds - match.rounds_played
    score = Score(tuple(match.totals[player] for player in match.seating), left if left > 0 else None)
    return replace(seat_view(running(table), seat), score=score)


def computer_move(table: Table, seat: int, thought: Move | None = None) -> Table:
    """Make a computer's move.

    `thought` is the move that a search found. Without one, the computer chooses at once.
    """
    view = seat_view(running(table), seat)
    if thought is None:
        heavy_work.leave_loop_for(view)
    try:
        move = _chosen_move(table, view, thought, table.at_seat(seat).strength)
        return make_move(table, seat, move, Source.COMPUTER)
    except Exception as error:
        # A retry would fail in the same way, so the default move is made. The error's text could name cards,
        # so only its type is logged.
        log.error("A computer at table %d found no legal move (%s)", table.id, type(error).__name__)
        return make_move(table, seat, _default_move(view), Source.COMPUTER)


def _chosen_move(table: Table, view: SeatView, thought: Move | None, strength: Level | Rung) -> Move:
    if isinstance(strength, Rung):
        # An action may be run twice, so the noise comes from the decision and not from a shared generator.
        return rungs.choose_at_once(
            strength, view, Random(f"{table.id} {table.decision} {view.hand}"), thought
        )
    return thought or choose_at_once(strength, view)


def only_computers_left(table: Table) -> bool:
    position = running(table).position
    # A player who has played their last cards may still have to name ranks for others to discard.
    playing = (seat for seat, hand in enumerate(position.hands) if hand or position.debt_of(seat))
    return not any(table.at_seat(seat).is_present for seat in playing)


def play_out(table: Table) -> Table:
    """Have computers play the rest of the round at once, with no delays between their moves."""
    heavy_work.leave_loop()
    while table.phase is Phase.PLAYING:
        round_ = running(table)
        if first := next(completions.by_computers(table, round_), None):
            table = make_move(table, first.seat, first.move, Source.COMPUTER)
        else:
            table = computer_move(table, round_.position.to_act()[0])
    return table
