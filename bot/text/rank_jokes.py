"""These are the table's jokes about rank: who deals, who pays tribute, and who rises, reigns or falls.

Each line has a few forms. The first is plain, for a table or a player that is not to be teased. The others
take turns by the number of the round, so a line never changes while it is on screen and depends on no card.
"""

from collections.abc import Sequence

from bot.tables.views import PlayerView, TableView
from bot.text.computers import character
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import sentences
from bot.text.render_options import RenderOptions
from bot.text.titles import titled_name
from engine.events import Event, Kind
from engine.options import option_behind
from engine.plays import QUAD
from engine.rules import CATALOGUE
from engine.views import PublicView

LONG_REIGN = 3

_DEALS = (
    # Translators: write this file's jokes afresh. They are mild, short, and suit a player of any gender.
    # Here {name} came last, and comes with their title: "Scumbag Dee".
    N_("{name} deals."),
    N_("{name} deals, and is not thanked."),
    N_("{name} deals. Nobody offers to help."),
    N_("{name} sweeps up and deals."),
    N_("{name} deals. Neatly, this time."),
)
_TAKES_WORST_SEAT = (
    N_("{name} takes the last seat and deals."),
    N_("{name} gets the wobbly stool, and deals."),
    N_("{name} deals from the seat by the bins."),
    N_("{name} sits in the draught and deals."),
)
_PAYS_TRIBUTE = (
    # Translators: {cards} is "their 2 best cards", and {taker} comes with their title.
    N_("{giver} pays {taker} {cards}."),
    N_("{giver} kneels, and hands {taker} {cards}."),
    N_("Tax day! {giver} pays {taker} {cards}."),
    N_("{giver} begs {taker} to accept {cards}."),
)
_RISES = (
    N_("{name} goes from last to first."),
    N_("From last to first! {name} drops the broom and grabs the crown."),
    N_("Last a round ago, first now. {name} remembers who laughed."),
    N_("{name} goes from worst to first. Be nice, quickly."),
)
_FALLS_TO_LAST = (
    N_("{name} goes from first to last."),
    N_("From first to last: {name} swaps the crown for a broom."),
    N_("One round ago {name} ruled. Now the floor needs mopping."),
    N_("{name} falls from first to last, and hits every stair."),
)
_REIGNS = (
    # Translators: {count} is 3 or more.
    N_("{name} has won {count} rounds in a row."),
    N_("That is {count} in a row. {name} has cancelled the election."),
    N_("{count} rounds on the throne, and {name} is having stamps printed."),
    N_("{count} wins running. The statue of {name} is on order."),
)
_FALLS = (
    N_("{name} loses the crown."),
    N_("{name} is overthrown. The portraits are coming down."),
    N_("{name} loses the crown, and demands a recount."),
    N_("{name} is toppled, and has an hour to clear the desk."),
)
_STAYS_LAST = (
    N_("{name} is last again."),
    N_("Last again. {name} has given the broom a name."),
    N_("{name} is last again, and now has a long-service badge."),
    N_("Last again. At least {name} knows where the mop lives."),
)


def opening_line(table: TableView, round_: PublicView, render: RenderOptions) -> str:
    """Say how the last round's loser serves the table: by dealing, and by paying any tribute."""
    board = round_.board
    if not board.previous or board.dealer != board.previous[-1]:
        return ""
    dealer = table.at_seat(board.dealer)
    forms = _TAKES_WORST_SEAT if table.match.seating == table.match.order else _DEALS
    said = [_form(forms, table, dealer).format(name=titled_name(table, dealer, render))]
    for event in round_.events:
        if event.kind is Kind.PAID_TRIBUTE and event.seat == board.dealer and event.to is not None:
            best = ngettext("their best card", "their {count} best cards", event.number)
            said.append(
                _form(_PAYS_TRIBUTE, table, dealer).format(
                    giver=render.name(dealer),
                    taker=titled_name(table, table.at_seat(event.to), render),
                    cards=best.format(count=event.number),
                )
            )
    return sentences(*said)


def result_line(table: TableView, render: RenderOptions) -> str:
    """Tell the one best story of a finished round, by comparing its order with the order before it."""
    if table.round is None or not table.round.board.previous:
        return ""
    crowned = table.at_seat(table.round.board.previous[0])
    first, last = table.player(table.match.order[0]), table.player(table.match.order[-1])
    reign = (table.reign.rounds or 0) if table.reign else 0
    stories = (
        (first.number == table.came_last, _RISES, first),
        (last.number == table.came_first, _FALLS_TO_LAST, last),
        (reign >= LONG_REIGN, _REIGNS, first),
        (first != crowned, _FALLS, crowned),
        (last.number == table.came_last, _STAYS_LAST, last),
    )
    for happened, forms, player in stories:
        if happened:
            return _form(forms, table, player).format(name=render.name(player), count=reign)
    return ""


def result_remark(table: TableView, render: RenderOptions) -> str:
    """Let one computer remark on coming first or last. That happens at most in every other round."""
    first, last = table.player(table.match.order[0]), table.player(table.match.order[-1])
    if not table.teasing or table.round_number % 2 == 0:
        return ""
    turn = table.id + table.round_number // 2
    remarks = [
        (player, remark)
        for player, said in (
            (first, character(first.nickname).on_winning),
            (last, character(last.nickname).on_losing),
        )
        for remark in said
        if not player.is_human
    ]
    return _remark(*remarks[turn % len(remarks)], render) if remarks else ""


def revolution_remark(table: TableView, move: Sequence[Event], render: RenderOptions) -> str:
    """Let a computer remark on a play, if it was theirs and it turned the ranks round."""
    player = table.at_seat(move[0].seat)
    fired = (CATALOGUE[option_behind(event.rule)] for event in move if event.kind is Kind.FIRED)
    started = move[0].play and move[0].play.size >= QUAD and any(rule.reverses for rule in fired)
    if player.is_human or not (table.teasing and started and table.round and table.round.board.reversed):
        return ""
    return _remark(player, character(player.nickname).on_revolution, render)


def _remark(player: PlayerView, remark: str, render: RenderOptions) -> str:
    return _("{name}: “{remark}”").format(name=render.name(player), remark=_(remark))


def _form(forms: Sequence[str], table: TableView, about: PlayerView) -> str:
    plain, *jokes = forms
    return _(jokes[(table.id + table.round_number) % len(jokes)] if about.may_be_teased else plain)
