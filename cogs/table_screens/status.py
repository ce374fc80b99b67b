"""This module writes the lines that both the table and the hand show, such as clocks and pauses."""

from collections import Counter
from collections.abc import Iterable

from bot.refusals import Reason, Refusal
from bot.tables import explanations
from bot.tables.states import Phase, Presence, Vacancy
from bot.tables.views import PlayerView, RoundView, TableView
from bot.text.computers import ROBOT
from bot.text.locales import _, ngettext
from bot.text.narration import Narrator, is_upset
from bot.text.phrases import countdown, dotted, lines, small
from bot.text.powers import power_line, power_of
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rules import rule_line, rules_title
from bot.text.titles import titled_name
from cogs.core.components import Colour
from engine.events import Event, Kind
from engine.options import Options
from engine.rules import CATALOGUE, acts, rules_in
from engine.views import PublicView

MOST_MOMENTS = 3


def narrator_for(table: TableView, render: RenderOptions, earlier: RoundView | None = None) -> Narrator:
    players = earlier.seated if earlier else [table.player(number) for number in table.match.seating]
    round_ = earlier.public if earlier else table.round
    # The round's own options hold any power that was decreed for it.
    options = round_.board.rules.options if round_ else table.options
    drivers = [seat for seat, player in enumerate(players) if player.driver]
    names = [render.name(player) for player in players]
    # Once a round is over its players have new titles, which do not belong in the story of that round.
    has_titles = table.phase is Phase.PLAYING and table.match.order and not earlier
    titled = [titled_name(table, player, render) for player in players] if has_titles else []
    return Narrator(options, len(players), names.__getitem__, render, drivers, titled)


def has_forfeits(table: TableView) -> bool:
    if table.round:
        return bool(table.round.board.rules.forfeits)
    return any(rule.forfeits for rule in rules_in(table.options))


def forfeit_count(player: PlayerView, render: RenderOptions, *, in_round: bool = False) -> str:
    """Say how many forfeits or drinks a player owes for the match or the round, and mark a driver."""
    count = player.round_forfeits if in_round and player.round_forfeits is not None else player.forfeits
    if render.drinks:
        owed = ngettext("{count} drink", "{count} drinks", count).format(count=count)
    else:
        owed = ngettext("{count} forfeit", "{count} forfeits", count).format(count=count)
    if in_round and player.round_forfeits is None:
        owed = _("{owed} in all").format(owed=owed)
    return dotted(owed if count else "", _("🚗 driving") if player.driver else "")


def round_title(table: TableView, render: RenderOptions) -> str:
    return dotted(rules_title(table.preset, table.rules_name, render), which_round(table))


def which_round(table: TableView) -> str:
    last = table.round_number if table.last_round else table.options.rounds
    wording = _("round {number} of {last}") if last else _("round {number}")
    return wording.format(number=table.round_number, last=last)


def match_clock(table: TableView) -> str:
    """Say when a timed match ends, or that this is its last round."""
    if table.last_round:
        return "⏱️ " + _("This is the last round")
    if table.ends_at is None or table.paused:
        return ""
    return "⏱️ " + _("The match ends {when}").format(when=countdown(table.ends_at))


def turn_clock(table: TableView, *, names_turn: bool = False) -> str:
    """Say when the turn ends. With `names_turn` the words say that they are about the turn."""
    if not (table.deadline and table.awaited):
        return ""
    usual = _("turn ends {when}") if names_turn else _("ends {when}")
    wording = _("a shorter turn, after slow play, ends {when}") if table.short_turn else usual
    return wording.format(when=countdown(table.deadline))


def colour_of(table: TableView, usual: Colour) -> Colour:
    if table.paused:
        return Colour.QUIET
    return Colour.REVOLUTION if table.round and table.round.board.reversed else usual


def pile_player(round_: PublicView) -> int:
    """Return the seat that played the cards to beat. After a Social, another seat owns the pile."""
    return next(event.seat for event in reversed(round_.events) if event.play == round_.board.pile)


def absence(table: TableView, player: PlayerView) -> str:
    if player.presence is Presence.HERE:
        return _("removed after this round") if player.is_removed else ""
    # Translators: after a player's name: they left the table, or were removed from it.
    wording = {Vacancy.LEFT: _("left"), Vacancy.REMOVED: _("removed")}
    return f"{wording.get(player.vacancy or Vacancy.AWAY, _('away'))} {ROBOT}"


def moments(events: Iterable[Event], narrator: Narrator) -> str:
    """Describe the latest notable events, and explain each one in which a rule decided a player's place."""
    wording: Counter[str] = Counter()
    upsets = []
    for event in events:
        if is_upset(event):
            upsets.append(event)
        elif line := narrator.moment(event):
            wording[line] += 1
    counted = [line if times == 1 else f"{line} ×{times}" for line, times in wording.items()]
    # The reason is given once for all the players whom the same rule demoted.
    last_of_rule = {event.rule: event for event in upsets}.values()
    fallen = (narrator.upset(event) if event in last_of_rule else narrator.moment(event) for event in upsets)
    return lines(*counted[-MOST_MOMENTS:], *fallen)


def upsets(round_: PublicView, narrator: Narrator) -> str:
    return moments(filter(is_upset, round_.events), narrator)


def new_rules(table: TableView, render: RenderOptions, most: int = explanations.MOST_AT_ONCE) -> str:
    """Explain each rule that has just acted for the first time, except those whose events do so."""
    if table.round is None or not table.first_fired:
        return ""
    round_, options = table.round, table.round.board.rules.options
    seated = zip(map(table.player, table.match.seating), round_.counts, strict=True)
    readers = [
        seat
        for seat, (player, cards) in enumerate(seated)
        if cards and player.is_human and player.presence is Presence.HERE
    ]
    unread = explanations.unread(table.first_fired, table.decision, round_.events, table.sources, readers)
    wording = [line for key in unread if (line := _explanation(key, options, render))]
    return lines(*(small(f"💬 {line}") for line in wording[-most:]))


def _explanation(key: str, options: Options, render: RenderOptions) -> str:
    if power := power_of(key, options):
        return "" if power.effect == "foul" else power_line(power, render)
    rule = CATALOGUE.get(key)  # A power that was decreed for an earlier round has none.
    if rule is None or not acts(key, options) or rule.foul or rule.first_out:
        return ""
    return rule_line(key, options[key], render)


def has_moved(round_: PublicView, seat: int) -> bool:
    return any(event.seat == seat and event.kind in (Kind.PLAYED, Kind.PASSED) for event in round_.events)


def pause_line(table: TableView) -> str:
    if table.paused and table.lacking is not None:
        return _("⏸️ **Paused.** {reason}").format(
            reason=explain_refusal(Refusal(Reason.SHUT_OUT, permissions=table.lacking))
        )
    if table.held:
        return _("⏸️ **Paused** until the organiser resumes.")
    if not table.paused or table.deadline is None:
        return ""
    wording = _("⏸️ **Paused.** A press by any player carries on. Otherwise the table closes {when}.")
    return wording.format(when=countdown(table.deadline))
