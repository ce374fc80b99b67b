"""The hand: one player's private screen, which is enough to play from."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from bot.tables.refusals import Reason, Refusal
from bot.tables.states import Phase, Presence, Vacancy
from bot.tables.views import HandView, PlayerView, TableView
from bot.text.cards import card_count, cards_label, play_label, play_name
from bot.text.conditions import conditions
from bot.text.decrees import decree_lines
from bot.text.hints import hint_text
from bot.text.locales import _, spoken
from bot.text.narration import Narrator, forecast, last_moves
from bot.text.phrases import countdown, dotted, lines, listed, small
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rules import headline_keys, rule_names
from cogs.core.components import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    note,
    panel,
    row,
    rows,
    text,
)
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import decree_button, table_button
from cogs.table_screens.card_codes import move_code
from cogs.table_screens.lobby import lobby_title
from cogs.table_screens.offered_plays import MOST_OFFERS, offers
from cogs.table_screens.podium import closed_hand_screen
from cogs.table_screens.results import next_deal_line, round_result
from cogs.table_screens.status import (
    colour_of,
    has_forfeits,
    has_moved,
    has_passed,
    narrator_for,
    new_rules,
    pause_line,
    pile_player,
    recent,
    round_title,
)
from engine.events import Kind, piles_cleared
from engine.moves import PASS, Move, move_of
from engine.players.hints import Hint
from engine.plays import Play
from engine.position import Debt
from engine.views import SeatView

_SHARED_FOOTERS: WeakKeyDictionary[TableView, dict[object, tuple[str, str]]] = WeakKeyDictionary()
"""The text that every hand at a table shares, so that a move is put into words once."""


def hand_screen(
    view: HandView,
    render: RenderOptions,
    notice: str = "",
    plays: Sequence[Play] = (),
    hint: Hint | None = None,
) -> Screen:
    """`plays` replaces the usual offers, to ask which of several was meant."""
    table = view.table
    warning = text(notice and f"⚠️ {notice}")
    if table.phase is Phase.CLOSED:
        return closed_hand_screen(view, render)
    if not view.player.is_member:
        return left_screen(table, view.player)
    if table.phase is Phase.LOBBY:
        told = _("You are in. Your cards will appear here at the deal, and only you can see them.")
        told = lines(
            f"**{lobby_title(table, render)}**",
            told,
            small(_("New to the game? `/president help` has a tutorial.")),
        )
        return panel(Colour.QUIET, warning, text(told), row(_driver_button(view)))
    if table.phase is Phase.BETWEEN:
        return _between(view, render, warning)
    if view.seat is None:
        last = table.last_round or table.round_number == table.options.rounds
        told = (
            _("This is the last round. Press **Rematch** when it ends.")
            if last
            else _("You join at the next deal. Your cards will appear here, and only you can see them.")
        )
        told = _("This table is paused. `/president start` opens a new one.") if table.paused else told
        return panel(Colour.QUIET, warning, text(told), row(table_button(table_ids.leave, table)))
    seat, narrator = view.seat, narrator_for(table, render)
    board = seat.public.board
    acting = seat.to_act and view.player in view.table.awaited
    shown = list(plays[:MOST_OFFERS] or offers(seat)) if acting and not seat.debt else []
    if hint and hint.play and hint.play not in shown:
        shown = [hint.play, *shown][:MOST_OFFERS]
    return panel(
        colour_of(view.table, Colour.TURN if acting else Colour.QUIET),
        warning,
        text(
            lines(
                heading(view, seat, narrator),
                to_beat(seat, narrator),
                conditions(board),
                _transfers(seat, narrator),
            )
        ),
        text(f"## {render.cards(seat.cards())}" if seat.hand else ""),
        text(hint_text(hint) if hint else ""),
        *rows(play_button(table, seat, play) for play in shown),
        row(
            *(_turn_buttons(view, seat, bool(shown), hint) if acting else _waiting_buttons(view, seat)),
            decree_button(table, view.player),
            _driver_button(view),
        ),
        text(_footer(view.table, seat, narrator)),
    )


def left_screen(table: TableView, player: PlayerView | None = None) -> Screen:
    if player and player.is_removed:
        return note(explain_refusal(Refusal(Reason.REMOVED)))
    if player and player.vacancy is Vacancy.AWAY:
        return note(explain_refusal(Refusal(Reason.AWAY_TOO_LONG)), table_button(table_ids.join, table))
    return note(_("You are no longer at this table."), table_button(table_ids.join, table))


def paused_hand_screen(table: TableView) -> Screen:
    refresh = button(_("Paused: tap to refresh"), table_ids.hand(table.id), Style.BLUE)
    return note(small(_("Discord lets a private message update for only 15 minutes.")), refresh)


def leave_screen(view: HandView) -> Screen:
    table = view.table
    told = _("Leave the match? A computer will finish your hand, and this round counts as walked out of.")
    return note(
        told
        if table.phase is Phase.PLAYING and view.seat and view.seat.hand and len(table.dealt_in) > 1
        else _("Leave the match? Your finished rounds still count."),
        button(_("Leave"), table_ids.confirm_leave(table.id), Style.RED),
        button(_("Stay"), table_ids.hand(table.id)),
    )


def move_button(table: TableView, label: str, move: Move, style: Style) -> Component:
    return button(label, table_ids.move(table.id, table.decision, move_code(move)), style)


def play_button(table: TableView, seat: SeatView, play: Play) -> Component:
    label = dotted(play_label(play), forecast(seat.foresee(play), seat.seat))
    return move_button(table, label, move_of(play), Style.GREEN)


def payment_button(table: TableView, debt: Debt, move: Move) -> Component:
    told = _("Discard {cards}") if debt.to is None else _("Give {cards}")
    return move_button(
        table, told.format(cards=cards_label(face.card for face in move.faces)), move, Style.BLUE
    )


def heading(view: HandView, seat: SeatView, narrator: Narrator) -> str:
    board = seat.public.board
    if view.player.presence is Presence.AWAY:
        return "### " + _("You are away, so a computer is playing for you")
    if not seat.to_act:
        waiting = listed(map(narrator.name, board.to_act()))
        told = _("Waiting for {name}") if seat.hand else _("You are out. Waiting for {name}")
        return f"**{told.format(name=waiting)}**"
    if debt := seat.debt:
        ask = _("Discard {cards}") if debt.to is None else _("Give {name} {cards}")
        told = ask.format(
            cards=card_count(debt.cards), name="" if debt.to is None else narrator.name(debt.to)
        )
    else:
        told = _("Your turn")
    deadline = view.table.deadline if view.player in view.table.awaited else None
    return "### " + dotted(told, _("ends {when}").format(when=countdown(deadline)) if deadline else "")


def to_beat(seat: SeatView, narrator: Narrator) -> str:
    board = seat.public.board
    if board.pile is None:
        if not seat.to_act or seat.debt:
            return ""
        return (
            _("You lead: play a card, a set or a run.")
            if board.rules.shapes.runs
            else _("You lead: play a card or a set.")
        )
    told = (
        _("Beat {cards} ({play}, by {name})")
        if seat.to_act and not seat.debt
        else _("Pile: {cards} ({play}, by {name})")
    )
    return told.format(
        cards=narrator.render.play(board.pile),
        play=play_name(board.pile),
        name=narrator.name(pile_player(seat.public)),
    )


def _between(view: HandView, render: RenderOptions, warning: Component | None) -> Screen:
    table = view.table
    label = _("Ready ✓") if view.player.ready else _("Next round")
    ready = button(
        label, table_ids.next_round(table.id), Style.BLUE, disabled=view.player.ready and not table.paused
    )
    return panel(
        Colour.GOLD,
        warning,
        text(round_result(view.table, render)),
        text(lines(decree_lines(table, render, in_force=False), next_deal_line(view.table))),
        row(ready, decree_button(table, view.player)),
    )


def _transfers(seat: SeatView, narrator: Narrator) -> str:
    """The exchange until the player's first turn is over, and a gift for one lap."""
    if not seat.transfers:
        return ""
    news = [] if has_moved(seat.public, seat.seat) else [t for t in seat.transfers if t.kind is not Kind.GAVE]
    if seat.transfers[-1].kind is Kind.GAVE:
        lap = [move[0] for move in last_moves(seat.public.events, narrator.seats)]
        if any(event.kind is Kind.GAVE and seat.seat in (event.seat, event.to) for event in lap):
            news.append(seat.transfers[-1])
    return lines(*(f"🔁 {narrator.transfer(transfer, seat.seat)}" for transfer in news))


def _footer(table: TableView, seat: SeatView, narrator: Narrator) -> str:
    render = narrator.render
    manner = (spoken(), bool(render.emojis), render.plain, render.drinks)
    worded = _SHARED_FOOTERS.setdefault(table, {})
    if manner not in worded:
        headline = rule_names(headline_keys(seat.public.board.rules.options))
        worded[manner] = (
            lines(pause_line(table), decree_lines(table, render), new_rules(table, render)),
            lines(recent(seat.public, narrator), small(dotted(round_title(table, render), headline))),
        )
    above, below = worded[manner]
    return lines(above, small(_counts(seat, narrator)), below)


def _counts(seat: SeatView, narrator: Narrator) -> str:
    """The others' cards, in the order in which they play."""
    board, counts = seat.public.board, seat.public.counts
    others = [(seat.seat + step * board.direction) % narrator.seats for step in range(1, narrator.seats)]
    told = [
        (_("{name} {count} (passed)") if has_passed(board, other) else "{name} {count}").format(
            name=narrator.name(other), count=counts[other]
        )
        for other in others
        if counts[other]
    ]
    return _("Cards left: {counts}").format(counts=dotted(*told))


def _turn_buttons(
    view: HandView, seat: SeatView, can_play: bool, hint: Hint | None
) -> list[Component | None]:
    table = view.table
    choose = button(_("Choose cards"), table_ids.choose(table.id, table.decision, "", 0, 0, "open"))
    ask = button(_("Hint"), table_ids.hint(table.id)) if table.hints else None
    if seat.debt:
        return [payment_button(table, seat.debt, hint.move if hint else seat.payment()), ask, choose]
    if seat.public.board.pile is None:
        return [ask, choose]
    if can_play:
        return [move_button(table, _("Pass"), PASS, Style.GREY), ask, choose]
    offer = button(_("Always pass when I cannot play"), table_ids.auto_pass(table.id, table.decision))
    return [move_button(table, _("Pass"), PASS, Style.BLUE), None if view.auto_pass else offer]


def _waiting_buttons(view: HandView, seat: SeatView) -> list[Component | None]:
    table, board = view.table, seat.public.board
    if view.player.presence is Presence.AWAY or table.paused:
        label = _("I am back") if view.player.presence is Presence.AWAY else _("Carry on")
        return [button(label, table_ids.hand(table.id), Style.BLUE)]
    if not seat.hand or board.pile is None or board.locked_out >> seat.seat & 1:
        return []
    ahead = view.passing_ahead
    label = _("Stop passing") if ahead else _("Pass until the pile clears")
    pile = piles_cleared(seat.public.events)
    return [button(label, table_ids.pass_ahead(table.id, table.round_number, pile, int(not ahead)))]


def _driver_button(view: HandView) -> Component | None:
    table, driver = view.table, view.player.driver
    label = _("✓ Designated driver") if driver else _("Designated driver")
    return button(label, table_ids.drive(table.id, int(not driver))) if has_forfeits(table) else None
