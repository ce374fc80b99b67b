"""What the table and the hand both show."""

from collections import Counter

from bot.tables.states import Presence, Vacancy
from bot.tables.views import PlayerView, TableView
from bot.text.computers import ROBOT
from bot.text.locales import _, ngettext
from bot.text.narration import Narrator, last_moves
from bot.text.phrases import countdown, dotted, lines, small
from bot.text.render_options import RenderOptions
from bot.text.rules import rule_line, rules_title
from cogs.core.components import Colour
from engine.events import Kind
from engine.position import Position
from engine.rules import CATALOGUE, FORFEIT_RULES, acts
from engine.views import PublicView

RECENT_MOVES = 4
MOST_MOMENTS = 3


def narrator_for(table: TableView, render: RenderOptions) -> Narrator:
    seated = [table.player(number) for number in table.match.seating]
    drivers = [seat for seat, player in enumerate(seated) if player.driver]
    return Narrator(table.options, len(seated), lambda seat: render.name(seated[seat]), render, drivers)


def has_forfeits(table: TableView) -> bool:
    options = table.decree.options if table.decree else table.options
    return any(CATALOGUE[key].is_on(options) for key in FORFEIT_RULES)


def tally(player: PlayerView, render: RenderOptions) -> str:
    """What a player owes. Taking the wheel excuses nothing that they owed before."""
    if render.drinks:
        told = ngettext("{count} drink", "{count} drinks", player.forfeits)
    else:
        told = ngettext("{count} forfeit", "{count} forfeits", player.forfeits)
    return dotted(told.format(count=player.forfeits) if player.forfeits else "", "🚗" * player.driver)


def round_title(table: TableView, render: RenderOptions) -> str:
    last = table.round_number if table.last_round else table.options.rounds
    told = _("round {number} of {last}") if last else _("round {number}")
    return dotted(
        rules_title(table.preset, table.rules_name, render), told.format(number=table.round_number, last=last)
    )


def colour_of(table: TableView, usual: Colour) -> Colour:
    if table.paused:
        return Colour.QUIET
    return Colour.REVOLUTION if table.round and table.round.board.reversed else usual


def has_passed(board: Position, seat: int) -> bool:
    return bool((board.passed | board.locked_out) >> seat & 1)


def pile_player(round_: PublicView) -> int:
    """Who played the cards to beat. A Social takes the pile over, and leaves them there."""
    return next(event.seat for event in reversed(round_.events) if event.play == round_.board.pile)


def absence(table: TableView, player: PlayerView) -> str:
    if player.presence is Presence.HERE:
        return _("removed after this round") if player.is_removed else ""
    told = {Vacancy.LEFT: _("left"), Vacancy.REMOVED: _("removed")}
    return f"{told.get(player.vacancy or Vacancy.AWAY, _('away'))} {ROBOT}"


def recent(round_: PublicView, narrator: Narrator) -> str:
    """The last lap's big moments, then the last few moves in small print."""
    lap = last_moves(round_.events, max(narrator.seats, RECENT_MOVES))
    # A result lists who went out, so it need not be told twice.
    untold = Kind.WENT_OUT if round_.board.turn is None else None
    events = (event for move in lap for event in move[1:] if event.kind is not untold)
    told = Counter(filter(None, map(narrator.moment, events)))
    moments = [line if times == 1 else f"{line} ×{times}" for line, times in told.items()]
    moves = dotted(*map(narrator.move, lap[-RECENT_MOVES:]))
    return lines(*moments[-MOST_MOMENTS:], small(moves and _("Last: {moves}").format(moves=moves)))


def new_rules(table: TableView, render: RenderOptions) -> str:
    """What a rule does, for a lap or two after the first time that it acts in a match."""
    if table.round is None:
        return ""
    options, since = table.round.board.rules.options, table.decision - 2 * len(table.round.counts)
    fresh = sorted((at, key) for key, at in table.first_fired.items() if at >= since and acts(key, options))
    return lines(*(f"💬 {rule_line(key, options[key], render)}" for _at, key in fresh[-MOST_MOMENTS:]))


def is_opening(round_: PublicView) -> bool:
    """Whether the round is so young that someone has yet to take a turn."""
    seats = len(round_.counts)
    return len(last_moves(round_.events, seats)) < seats


def has_moved(round_: PublicView, seat: int) -> bool:
    return any(event.seat == seat and event.kind in (Kind.PLAYED, Kind.PASSED) for event in round_.events)


def pause_line(table: TableView) -> str:
    if not table.paused or table.deadline is None:
        return ""
    told = _("⏸️ **Paused.** A press by any player carries on. Otherwise the table closes {when}.")
    return told.format(when=countdown(table.deadline))
