"""The table: the one public message of a round."""

from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text.cards import card_count, card_label, play_name
from bot.text.conditions import conditions
from bot.text.decrees import decree_lines
from bot.text.locales import _, ngettext
from bot.text.narration import Narrator
from bot.text.phrases import countdown, dotted, lines, listed, signed, small
from bot.text.render_options import RenderOptions
from bot.text.titles import badge, title
from cogs.core.components import Colour, Screen, Style, divider, panel, row, text
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button
from cogs.table_screens.lobby import lobby_screen
from cogs.table_screens.podium import closing_screen
from cogs.table_screens.results import is_scored, result_screen
from cogs.table_screens.status import (
    absence,
    colour_of,
    has_passed,
    is_opening,
    narrator_for,
    new_rules,
    pause_line,
    pile_player,
    recent,
    round_title,
    tally,
)
from engine.events import Kind
from engine.views import PublicView


def table_screen(table: TableView, render: RenderOptions) -> Screen:
    if table.phase is Phase.LOBBY:
        return lobby_screen(table, render)
    if table.phase is Phase.CLOSED:
        return closing_screen(table, render)
    if table.phase is Phase.BETWEEN or table.round is None:
        return result_screen(table, render)
    round_, narrator = table.round, narrator_for(table, render)
    seats = (_seat_line(table, round_, seat, render) for seat in range(narrator.seats))
    return panel(
        colour_of(table, Colour.FELT),
        text(
            lines(
                f"### {round_title(table, render)}",
                decree_lines(table, render),
                _pile(round_, narrator),
                conditions(round_.board),
            )
        ),
        divider(),
        text(lines(*seats, _newcomers(table, render))),
        text(
            lines(
                _opening(table, round_, narrator),
                new_rules(table, render),
                recent(round_, narrator),
                _stop_votes(table),
                pause_line(table),
            )
        ),
        row(
            table_button(table_ids.hand, table, Style.BLUE),
            *(table_button(action, table) for action in (table_ids.rules, table_ids.join, table_ids.leave)),
        ),
    )


def _pile(round_: PublicView, narrator: Narrator) -> str:
    board = round_.board
    if board.pile:
        told = _("{play}, by {name}").format(
            play=play_name(board.pile), name=narrator.name(pile_player(round_))
        )
        return lines(f"# {narrator.render.play(board.pile)}", told)
    if board.debts:
        return _("🔁 The exchange: cards are being chosen.")
    assert board.turn is not None
    return _("The pile is clear. **{name}** leads.").format(name=narrator.name(board.turn))


def _seat_line(table: TableView, round_: PublicView, seat: int, render: RenderOptions) -> str:
    board = round_.board
    player, seats = table.at_seat(seat), len(round_.counts)
    name, mark, status = render.name(player), "", ""
    if board.previous:
        mark = badge(table.options, board.previous.index(seat), seats)
    cards = card_count(round_.counts[seat])
    if seat in board.to_act():
        name, mark = f"**{name}**", "▶️"
        if player in table.awaited and table.deadline:
            status = _("ends {when}").format(when=countdown(table.deadline))
    elif seat in board.out:
        mark, cards = "🏁", title(table.options, board.out.index(seat), seats, render)
    elif seat in board.demoted:
        place = seats - len(board.demoted) + board.demoted.index(seat)
        mark, cards = "💥", title(table.options, place, seats, render)
    elif has_passed(board, seat):
        status = _("passed")
    scored = is_scored(table) and table.match.rounds_played
    total = signed(table.match.totals[player.number]) if scored else ""
    return dotted(
        f"{mark or '▫️'} {name}", cards, total, tally(player, render), status, absence(table, player)
    )


def _newcomers(table: TableView, render: RenderOptions) -> str:
    waiting = [render.name(player) for player in table.players if player.number not in table.match.seating]
    names = listed(waiting[:4]) + "…" * (len(waiting) > 4)
    return small(_("Joining at the next deal: {names}").format(names=names)) if waiting else ""


def _opening(table: TableView, round_: PublicView, narrator: Narrator) -> str:
    """The draw for dealer, or the exchange, for as long as it is news."""
    if not is_opening(round_):
        return ""
    if not table.draws:
        tributes = [narrator.handover(event) for event in round_.events if event.kind is Kind.PAID_TRIBUTE]
        return small(_("Exchange: {tributes}").format(tributes=listed(tributes))) if tributes else ""
    drawn = dict.fromkeys(range(narrator.seats), "")
    for draw in table.draws[:4]:
        for seat, card in draw:
            drawn[seat] += ("→" if drawn[seat] else "") + card_label(card)
    cards = dotted(*(f"{narrator.name(seat)} {cards}" for seat, cards in drawn.items()))
    return small(
        _("Draw for dealer: {cards}. {name} deals.").format(
            cards=cards, name=narrator.name(round_.board.dealer)
        )
    )


def _stop_votes(table: TableView) -> str:
    if not (needed := table.votes_needed):
        return ""
    told = ngettext(
        "✋ {count} more `/president stop` ends the match now.",
        "✋ {count} more players can end the match now with `/president stop`.",
        needed,
    )
    return small(told.format(count=needed))
