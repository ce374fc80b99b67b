"""The table: the one public message of a round."""

from bot.tables import stopping
from bot.tables.table import Phase, Table
from bot.tables.views import TableView
from cogs.locales import _, ngettext
from cogs.screens.kit import Colour, Screen, Style, divider, panel, row, text
from cogs.screens.lobby import lobby_screen
from cogs.screens.parts import (
    absence,
    colour_of,
    conditions,
    has_passed,
    is_opening,
    new_rules,
    pause_line,
    pile_player,
    recent,
    round_title,
    table_button,
    tally,
    teller,
)
from cogs.screens.results import closing_screen, is_scored, result_screen
from cogs.words.cards import card_count, card_label, play_name
from cogs.words.decrees import decree_lines
from cogs.words.look import Look
from cogs.words.phrases import countdown, dotted, lines, listed, signed, small
from cogs.words.story import Teller
from cogs.words.titles import badge, title
from engine.events import Kind
from engine.views import PublicView


def table_screen(view: TableView, look: Look) -> Screen:
    table = view.table
    if table.phase is Phase.LOBBY:
        return lobby_screen(table, look)
    if table.phase is Phase.CLOSED:
        return closing_screen(view, look)
    if table.phase is Phase.BETWEEN or view.round is None:
        return result_screen(view, look)
    round_, tell = view.round, teller(table, look)
    seats = (_seat_line(view, round_, seat, look) for seat in range(tell.seats))
    return panel(
        colour_of(view, Colour.FELT),
        text(
            lines(
                f"### {round_title(table, look)}",
                decree_lines(table, look),
                _pile(round_, tell),
                conditions(round_.board),
            )
        ),
        divider(),
        text(lines(*seats, _newcomers(table, look))),
        text(
            lines(
                _opening(table, round_, tell),
                new_rules(view, look),
                recent(round_, tell),
                _stop_votes(table),
                pause_line(view),
            )
        ),
        row(
            table_button("hand", table, Style.BLUE),
            *(table_button(action, table) for action in ("rules", "join", "leave")),
        ),
    )


def _pile(round_: PublicView, tell: Teller) -> str:
    board = round_.board
    if board.pile:
        told = _("{play}, by {name}").format(play=play_name(board.pile), name=tell.name(pile_player(round_)))
        return lines(f"# {tell.look.play(board.pile)}", told)
    if board.debts:
        return _("🔁 The exchange: cards are being chosen.")
    assert board.turn is not None
    return _("The pile is clear. **{name}** leads.").format(name=tell.name(board.turn))


def _seat_line(view: TableView, round_: PublicView, seat: int, look: Look) -> str:
    table, board = view.table, round_.board
    player, seats = table.at_seat(seat), len(round_.counts)
    name, mark, status = look.name(player), "", ""
    if board.previous:
        mark = badge(table.options, board.previous.index(seat), seats)
    cards = card_count(round_.counts[seat])
    if seat in board.to_act():
        name, mark = f"**{name}**", "▶️"
        if player in view.awaited and view.deadline:
            status = _("ends {when}").format(when=countdown(view.deadline))
    elif seat in board.out:
        mark, cards = "🏁", title(table.options, board.out.index(seat), seats, look)
    elif seat in board.demoted:
        place = seats - len(board.demoted) + board.demoted.index(seat)
        mark, cards = "💥", title(table.options, place, seats, look)
    elif has_passed(board, seat):
        status = _("passed")
    scored = is_scored(table) and table.match.rounds_played
    total = signed(table.match.totals[player.number]) if scored else ""
    return dotted(f"{mark or '▫️'} {name}", cards, total, tally(player, look), status, absence(table, player))


def _newcomers(table: Table, look: Look) -> str:
    waiting = [look.name(player) for player in table.players if table.seat_of(player) is None]
    names = listed(waiting[:4]) + "…" * (len(waiting) > 4)
    return small(_("Joining at the next deal: {names}").format(names=names)) if waiting else ""


def _opening(table: Table, round_: PublicView, tell: Teller) -> str:
    """The draw for dealer, or the exchange, for as long as it is news."""
    if not is_opening(round_):
        return ""
    if not table.draws:
        tributes = [tell.handover(event) for event in round_.events if event.kind is Kind.PAID_TRIBUTE]
        return small(_("Exchange: {tributes}").format(tributes=listed(tributes))) if tributes else ""
    drawn = dict.fromkeys(range(tell.seats), "")
    for draw in table.draws[:4]:
        for seat, card in draw:
            drawn[seat] += ("→" if drawn[seat] else "") + card_label(card)
    cards = dotted(*(f"{tell.name(seat)} {cards}" for seat, cards in drawn.items()))
    return small(
        _("Draw for dealer: {cards}. {name} deals.").format(cards=cards, name=tell.name(round_.board.dealer))
    )


def _stop_votes(table: Table) -> str:
    if not any(player.votes_to_stop for player in table.dealt_in):
        return ""
    needed = max(stopping.votes_needed(table), 1)
    told = ngettext(
        "✋ {count} more `/president stop` ends the match now.",
        "✋ {count} more players can end the match now with `/president stop`.",
        needed,
    )
    return small(told.format(count=needed))
