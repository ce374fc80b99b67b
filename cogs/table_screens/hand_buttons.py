"""This module builds the buttons under a hand: plays, Pass, Hint and the ranks that a player can name."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence

from bot.tables.states import Presence
from bot.tables.views import HandView, TableView
from bot.text.cards import payment_label, rank_label
from bot.text.locales import _
from bot.text.narration import Narrator
from bot.text.phrases import dotted
from cogs.core.components import Component, Style, button, rows
from cogs.core.fitted_rows import fitted_rows
from cogs.table_screens import table_ids
from cogs.table_screens.card_codes import cards_code, move_code
from cogs.table_screens.status import has_forfeits
from engine.cards import Card, Rank, cards_in, rank_of
from engine.coach.advice import Advice
from engine.events import Kind, piles_cleared
from engine.legality import plays_out_of_turn
from engine.moves import PASS, Move, move_of, naming
from engine.plays import Play
from engine.views import SeatView

MOST_OFFERS = 15


def distinct(view: SeatView, plays: Iterable[Play]) -> list[Play]:
    """Return the plays weakest first.

    Where suits cannot matter, plays that differ only in suit are merged.
    """
    board = view.public.board
    rules = board.rules
    kinds: dict[Hashable, Play] = {}
    for play in plays:
        kinds.setdefault(play if rules.suits_matter else (play.ranks, play.cards & rules.singled_out), play)
    return sorted(
        kinds.values(),
        key=lambda play: (
            bool(play.cards & rules.trumps),
            board.strength(play),
            play.stand_ins,
            play.is_run,
            play.size,
        ),
    )


def offers(view: SeatView, most: int = MOST_OFFERS) -> list[Play]:
    """Return the most natural plays, weakest first, or all of them if there are no more than `most`."""
    return _most_natural(view, distinct(view, view.plays()), most, lambda plays: True)


def _most_natural(
    view: SeatView, plays: list[Play], most: int, fit: Callable[[list[Play]], bool]
) -> list[Play]:
    """Drop awkward plays until the rest fit. Every card that can be played keeps at least one button."""
    if len(plays) <= most and fit(plays):
        return plays
    held = Counter(map(rank_of, view.cards()))
    natural_runs = [play.cards for play in plays if play.is_run and not play.stand_ins]
    completing = plays_out_of_turn(view.public.board, view.seat, view.hand)
    seen: Counter[Hashable] = Counter()

    def awkwardness(play: Play) -> int:
        if play.cards == view.hand or play in completing:
            return -1
        if play.stand_ins:
            return 2 + play.stand_ins
        if play.is_run:
            return int(any(run != play.cards and run & play.cards == play.cards for run in natural_runs))
        seen[play.ranks] += 1
        return 0 if play.size == held[play.ranks[0]] else 1 if seen[play.ranks] == 1 else 2

    natural = sorted(plays, key=awkwardness)
    needed = _covering(view, natural)[:most]
    others = [play for play in natural if play not in needed][: most - len(needed)]
    kept = {*needed, *others}
    plays = [play for play in plays if play in kept]
    while others and not fit(plays):
        plays.remove(others.pop())
    return plays


def _covering(view: SeatView, natural: Sequence[Play]) -> list[Play]:
    """Take each play in turn that uses a card which no earlier one does. Sets come before runs."""
    needed, covered = [], set[Card]()
    for play in sorted(
        natural, key=lambda play: play.cards != view.hand and (play.is_run or bool(play.stand_ins))
    ):
        if not covered.issuperset(cards := cards_in(play.cards)):
            needed.append(play)
            covered.update(cards)
    return needed


_MOST_ROWS = 4
_BIG_HAND = 15
"""A hand of at least this many cards gets one more row of play buttons."""


def play_rows(
    table: TableView, seat: SeatView, narrator: Narrator, asked: Sequence[Play], hint: Advice | None
) -> tuple[list[Component], bool]:
    """Build the rows of green play buttons, and say whether some plays were left without one.

    The buttons are for the `asked` plays or else the usual ones, and for any hinted play.
    """
    drawn: dict[Play, Component] = {}

    def in_rows(plays: Sequence[Play]) -> list[Component]:
        drawn.update({play: play_button(table, seat, narrator, play) for play in plays if play not in drawn})
        return fitted_rows(map(drawn.get, plays))

    most_rows = _MOST_ROWS + (seat.public.counts[seat.seat] >= _BIG_HAND)
    every = [] if asked else distinct(seat, seat.plays())
    shown = list(asked[:MOST_OFFERS]) or _most_natural(
        seat, every, MOST_OFFERS, lambda plays: len(in_rows(plays)) <= most_rows
    )
    if hint and hint.play and hint.play not in shown:
        shown = [hint.play, *shown][:MOST_OFFERS]
    return in_rows(shown), len(shown) < len(every)


def completion_rows(table: TableView, seat: SeatView, narrator: Narrator) -> list[Component]:
    """Build the rows of green buttons for the plays that a player may make out of turn."""
    plays = [] if table.paused else plays_out_of_turn(seat.public.board, seat.seat, seat.hand)
    buttons = (
        button(
            narrator.offer(seat, play),
            table_ids.complete(table.id, table.decision, move_code(move_of(play))),
            Style.GREEN,
        )
        for play in distinct(seat, plays)[:_MOST_ROWS]
    )
    return fitted_rows(buttons)


def move_button(table: TableView, label: str, move: Move, style: Style) -> Component:
    return button(label, table_ids.move(table.id, table.decision, move_code(move)), style)


def play_button(table: TableView, seat: SeatView, narrator: Narrator, play: Play) -> Component:
    return move_button(table, narrator.offer(seat, play), move_of(play), Style.GREEN)


def payment_button(table: TableView, move: Move) -> Component:
    return move_button(table, payment_label(move), move, Style.BLUE)


def turn_buttons(
    view: HandView, seat: SeatView, can_play: bool, hint: Advice | None, ranks: Sequence[Rank]
) -> list[Component | None]:
    table = view.table
    choose = button(_("Choose cards"), table_ids.choose(table.id, table.decision, "", 0, 0, "open"))
    ask = button(_("Hint"), table_ids.hint(table.id)) if table.hints else None
    if ranks:
        done = len(ranks) == ranks_owed(seat)
        return [payment_button(table, naming(ranks)) if done else unfinished_button(table, seat, ranks), ask]
    if seat.debt:
        usual = payment_button(table, hint.move if hint else seat.payment())
        return [usual, ask, None if ranks_owed(seat) else choose]
    if seat.public.board.pile is None:
        return [ask, choose]
    if can_play:
        return [move_button(table, _("Pass"), PASS, Style.GREY), ask, choose]
    offer = button(_("Always pass when I cannot play"), table_ids.auto_pass(table.id, table.decision))
    return [move_button(table, _("Pass"), PASS, Style.BLUE), None if view.auto_pass else offer]


def waiting_buttons(view: HandView, seat: SeatView) -> list[Component | None]:
    table, board = view.table, seat.public.board
    if table.policy.is_practice:  # Practice waits only when its player may play out of turn.
        return [button(_("Keep my cards"), table_ids.decline(table.id, table.decision))]
    if view.player.presence is Presence.AWAY or (table.paused and not table.held):
        label = _("I am back") if view.player.presence is Presence.AWAY else _("Carry on")
        return [button(label, table_ids.hand(table.id), Style.BLUE)]
    if not seat.hand or board.pile is None or board.locked_out >> seat.seat & 1:
        return []
    ahead = view.passing_ahead
    label = _("Stop passing") if ahead else _("Pass until the pile clears")
    pile = piles_cleared(seat.public.events)
    return [button(label, table_ids.pass_ahead(table.id, table.round_number, pile, int(not ahead)))]


def driver_button(view: HandView) -> Component | None:
    table, driver = view.table, view.player.driver
    label = _("✓ Designated driver") if driver else _("Designated driver")
    return button(label, table_ids.drive(table.id, int(not driver))) if has_forfeits(table) else None


def ranks_owed(seat: SeatView) -> int:
    debt = seat.debt
    return debt.cards if debt and debt.kind is Kind.NAMED else 0


def can_choose(seat: SeatView, chosen: Sequence[Rank]) -> bool:
    known = set(chosen).intersection(seat.public.board.rules.shapes.order)
    return len(known) == len(chosen) <= ranks_owed(seat) != 0


def rank_rows(table: TableView, seat: SeatView, chosen: Sequence[Rank]) -> list[Component]:
    """Build a button for each rank that can be named. Picking one too many unpicks the earliest."""
    board, toggles = seat.public.board, []
    for rank in board.rules.shapes.order[:: -1 if board.reversed else 1]:
        after = [other for other in chosen if other != rank] if rank in chosen else [*chosen, rank]
        custom_id = table_ids.choose_ranks(table.id, table.decision, cards_code(after[-ranks_owed(seat) :]))
        toggles.append(button(rank_label(rank), custom_id, Style.BLUE if rank in chosen else Style.GREY))
    return rows(toggles)


def unfinished_button(table: TableView, seat: SeatView, chosen: Sequence[Rank]) -> Component:
    """Build the disabled button that says how many more ranks the player must pick."""
    left = _("Tap {count} more").format(count=ranks_owed(seat) - len(chosen))
    return button(dotted(" ".join(map(rank_label, chosen)), left), table_ids.hand(table.id), disabled=True)
