"""This module draws the hand, which is the private screen that one player plays from."""

from collections.abc import Sequence

from bot.refusals import Reason, Refusal
from bot.tables.states import Phase, Presence, Vacancy
from bot.tables.views import HandView, PlayerView, TableView
from bot.text.cards import card_count, cards_label, rank_count, rank_label
from bot.text.coach_reasons import hint_text
from bot.text.decrees import decree_reminder
from bot.text.locales import _, cached_by_language, pgettext
from bot.text.narration import Narrator, last_moves
from bot.text.phrases import dotted, lines, listed, small
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rules import conditions
from cogs.core.components import Colour, Component, Screen, Style, button, note, panel, row, text, unboxed
from cogs.table_screens import practice, table_ids
from cogs.table_screens.buttons import decree_button, more_if_needed, review_button, table_button
from cogs.table_screens.hand_buttons import (
    completion_rows,
    driver_button,
    play_rows,
    rank_rows,
    ranks_owed,
    turn_buttons,
    waiting_buttons,
)
from cogs.table_screens.lobby import joined_screen
from cogs.table_screens.podium import closed_hand_screen
from cogs.table_screens.recent_moves import explain_own_place, missed
from cogs.table_screens.results import next_deal_line, own_result
from cogs.table_screens.status import (
    has_moved,
    match_clock,
    narrator_for,
    new_rules,
    pause_line,
    pile_player,
    turn_clock,
)
from cogs.table_screens.teasing import order_button, orders_in_hand, reaction_row
from engine.cards import JOKER_RANK, Rank, cards_in
from engine.coach.advice import Advice
from engine.events import Kind
from engine.plays import Play
from engine.position import Position
from engine.views import SeatView

_MOST_ROWS_UNDER_LARGE_CARDS = 2


def hand_screen(
    view: HandView,
    render: RenderOptions,
    notice: str = "",
    plays: Sequence[Play] = (),
    hint: Advice | None = None,
    ranks: Sequence[Rank] = (),
) -> Screen:
    """Draw a player's hand.

    `plays` replaces the usual play buttons, to ask which of several was meant. `ranks` are the ranks that the
    player has picked to name so far.
    """
    table = view.table
    warning = text(notice and f"⚠️ {notice}")
    if table.phase is Phase.CLOSED:
        return (practice.closing_screen if table.policy.is_practice else closed_hand_screen)(view, render)
    if not view.player.is_member:
        return left_screen(table, view.player)
    if table.phase is Phase.LOBBY:
        return joined_screen(view, warning, driver_button(view))
    if table.phase is Phase.BETWEEN:
        return (practice.result_screen if table.policy.is_practice else _between)(view, render, warning)
    if view.seat is None:
        last = table.last_round or table.round_number == table.options.rounds
        wording = (
            _("This is the last round. Press **Rematch** when it ends.")
            if last
            else _("You join at the next deal. Your cards will appear here, and only you can see them.")
        )
        wording = _("This table is paused. `/president start` opens a new one.") if table.paused else wording
        return panel(
            Colour.QUIET,
            warning,
            text(wording),
            row(table_button(table_ids.leave, table), more_if_needed(table), driver_button(view)),
            reaction_row(view),
        )
    return _playing(view, view.seat, narrator_for(table, render), warning, plays, hint, ranks)


def left_screen(table: TableView, player: PlayerView | None = None) -> Screen:
    if player and player.is_removed:
        return note(explain_refusal(Refusal(Reason.REMOVED)))
    if player and player.vacancy is Vacancy.AWAY and not table.tournament_id:
        return note(explain_refusal(Refusal(Reason.AWAY_TOO_LONG)), table_button(table_ids.join, table))
    return note(_("You are no longer at this table."), table_button(table_ids.join, table))


def paused_hand_screen(table: TableView) -> Screen:
    refresh = button(_("Paused: tap to refresh"), table_ids.hand(table.id), Style.BLUE)
    return note(small(_("Discord lets a private message update for only 15 minutes.")), refresh)


def leave_screen(view: HandView) -> Screen:
    table = view.table
    wording = _("Leave the match? A computer will finish your hand, and this round counts as walked out of.")
    return note(
        wording
        if table.phase is Phase.PLAYING and view.seat and view.seat.hand and len(table.dealt_in) > 1
        else _("Leave the match? Your finished rounds still count."),
        button(_("Leave"), table_ids.confirm_leave(table.id), Style.RED),
        button(_("Stay"), table_ids.hand(table.id)),
    )


def heading(view: HandView, seat: SeatView, narrator: Narrator, *, leading: bool = False) -> str:
    """Say what the hand is waiting for. With `leading` it says that its player leads, to save a line."""
    if view.player.presence is Presence.AWAY:
        return "### " + _("Time ran out, so a computer is playing for you")
    if not seat.to_act and view.table.policy.is_practice:
        return f"**{_('⚡ You can play out of turn!')}**"
    if not seat.to_act and narrator.render.lagging:
        return f"**{_('Waiting for your turn') if seat.hand else _('You are out')}**"
    if not seat.to_act:
        waiting = listed(map(narrator.titled, seat.public.board.to_act()))
        wording = _("Waiting for {name}") if seat.hand else _("You are out. Waiting for {name}")
        return f"**{wording.format(name=waiting)}**"
    if owed := ranks_owed(seat):
        wording = pgettext("instruction", "Name {ranks}").format(ranks=rank_count(owed))
    elif debt := seat.debt:
        ask = pgettext("instruction", "Discard {cards}") if debt.to is None else _("Give {name} {cards}")
        wording = ask.format(
            cards=card_count(debt.cards), name="" if debt.to is None else narrator.titled(debt.to)
        )
    else:
        wording = _("You lead") if leading else _("Your turn")
    return f"**{dotted(wording, turn_clock(view.table))}**"


def to_beat(seat: SeatView, narrator: Narrator) -> str:
    board = seat.public.board
    to_play = seat.to_act and not seat.debt
    if ranks_owed(seat):
        return _("Everyone discards what you name")
    if board.opening_card and to_play:
        card = cards_label(cards_in(seat.hand & board.opening_card)[:1])
        return _("You lead, and must play {card}").format(card=card)
    if board.pile is None:
        lead = (
            _("You lead: a card, a set or a run")
            if board.rules.shapes.runs
            else _("You lead: a card or a set")
        )
        lead = _("You lead") if board.reversed else lead  # This leaves room to mention the revolution.
        return lead if to_play else ""
    to_match = board.locks != board.lasting_locks()
    wording = _("Beat {cards} by {name}") if to_play and not to_match else _("Pile: {cards} by {name}")
    return wording.format(
        cards=narrator.render.play(board.pile), name=narrator.name(pile_player(seat.public))
    )


def _playing(
    view: HandView,
    seat: SeatView,
    narrator: Narrator,
    warning: Component | None,
    asked: Sequence[Play],
    hint: Advice | None,
    ranks: Sequence[Rank],
) -> Screen:
    table, render, board = view.table, narrator.render, seat.public.board
    passing = view.passing_ahead and board.pile is not None and not seat.debt
    acting = seat.to_act and view.player in table.awaited and not (passing and not asked)
    has_more = False
    if not acting:
        plays = completion_rows(table, seat, narrator)
    elif ranks_owed(seat):
        plays = rank_rows(table, seat, ranks)
    elif seat.debt:
        plays = []
    else:
        plays, has_more = play_rows(table, seat, narrator, asked, hint)
    stuck, alone = acting and not (plays or seat.debt), table.policy.is_practice
    in_force = conditions(board, render)
    transfers = _transfers(seat, narrator)
    # Beside a lock, a revolution, tribute or many plays, smaller cards keep the table on a phone's screen.
    is_crowded = len(plays) > _MOST_ROWS_UNDER_LARGE_CARDS or (acting and (in_force or transfers))
    large = alone or not is_crowded
    more_to_lead = has_more and board.pile is None and not board.opening_card
    above = lines(
        "" if passing and seat.to_act else heading(view, seat, narrator, leading=more_to_lead),
        "**⏭️ " + _("Passing until the pile clears") + "**" if passing else "",
        dotted("" if more_to_lead else to_beat(seat, narrator), in_force),
        explain_own_place(seat.public, seat.seat, narrator),
        ("## " if large else "") + render.cards(seat.cards()) if seat.hand else "",
    )
    below = lines(
        small(_rank_order(board)) if seat.hand else "",
        decree_reminder(table, render) if seat.hand else "",
        _("You have no play.") if stuck else "",
        _("⚡ You can play out of turn!") if plays and not (acting or alone) else "",
        hint_text(hint) if hint else "",
        _seat_notice(view, seat),
        pause_line(table),
        transfers,
        "" if alone else missed(view, seat, narrator),
        small(_counts(seat, narrator, brief=acting or alone)),
        "" if acting or alone else new_rules(table, render),
        "" if acting else orders_in_hand(view, render),
        "" if alone else small(match_clock(table)),
        small(_("More plays are under **Choose cards**.")) if has_more else "",
    )
    return unboxed(
        warning,
        *(practice.above_hand(table, seat, render) if alone else ()),
        text(lines(above, below)),
        *plays,
        row(
            *(turn_buttons(view, seat, bool(plays), hint, ranks) if acting else waiting_buttons(view, seat)),
            decree_button(table, view.player),
            None if acting else order_button(view),
            practice.menu_button(table),
        ),
        None if acting else reaction_row(view),
    )


def _between(view: HandView, render: RenderOptions, warning: Component | None) -> Screen:
    table = view.table
    label = _("Ready ✓") if view.player.ready else _("Next round")
    ready = button(
        label, table_ids.next_round(table.id), Style.BLUE, disabled=view.player.ready and not table.paused
    )
    seat = view.seat
    why = explain_own_place(seat.public, seat.seat, narrator_for(table, render)) if seat else ""
    return panel(
        Colour.GOLD,
        warning,
        text(lines(own_result(view, render), why, orders_in_hand(view, render), next_deal_line(table))),
        row(ready, review_button(table, table.round_number)),
        row(order_button(view), decree_button(table, view.player), driver_button(view)),
        reaction_row(view),
    )


def _transfers(seat: SeatView, narrator: Narrator) -> str:
    """Describe the cards that the player gave or received.

    The exchange is shown until their first turn is over, and a gift until everyone has had a turn.
    """
    if not seat.transfers:
        return ""
    news = [] if has_moved(seat.public, seat.seat) else [t for t in seat.transfers if t.kind is not Kind.GAVE]
    if seat.transfers[-1].kind is Kind.GAVE:
        lap = [move[0] for move in last_moves(seat.public.events, narrator.seats)]
        if any(event.kind is Kind.GAVE and seat.seat in (event.seat, event.to) for event in lap):
            news.append(seat.transfers[-1])
    wording = dotted(*(narrator.transfer(transfer, seat.seat) for transfer in news))
    return small(wording and f"🔁 {wording}")


def _rank_order(board: Position) -> str:
    order, jokers = board.rules.shapes.order, ([JOKER_RANK] if board.rules.options.jokers else [])
    return _weak_to_strong((*(order[::-1] if board.reversed else order), *jokers))


@cached_by_language
def _weak_to_strong(ranks: tuple[Rank, ...]) -> str:
    # Translators: all the ranks in a row, which must fit one line of a phone.
    return _("Weak {ranks} strong").format(ranks=" ".join(map(rank_label, ranks)))


def _seat_notice(view: HandView, seat: SeatView) -> str:
    if view.player.warned and view.player.presence is Presence.HERE:
        return _("⏰ Your time ran out. If it does again, a computer plays for you.")
    if seat.hand and seat.public.board.locked_out >> seat.seat & 1:
        return small(_("You passed, so you sit out until the pile clears."))
    return ""


def _counts(seat: SeatView, narrator: Narrator, brief: bool) -> str:
    """List how many cards each other player has, in the order in which they play."""
    board, counts = seat.public.board, seat.public.counts
    others = [(seat.seat + step * board.direction) % narrator.seats for step in range(1, narrator.seats)]
    wording = [
        f"{narrator.name(other)}\N{NO-BREAK SPACE}{counts[other]}" for other in others if counts[other]
    ]
    counted = dotted(*wording) if brief else _("Cards left: {counts}").format(counts=dotted(*wording))
    return f"{narrator.render.icon('🎴')} {counted}"
