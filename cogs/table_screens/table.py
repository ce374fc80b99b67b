"""This module draws the table, which is the one public message of a round."""

from collections.abc import Sequence

from bot.db.guild_ids import is_dm_or_guest
from bot.tables.states import Phase, Presence, Source
from bot.tables.views import PlayerView, TableView
from bot.text.cards import card_count, card_label, play_label
from bot.text.decrees import decree_lines
from bot.text.locales import _, ngettext
from bot.text.narration import Narrator, count_set_aside, is_upset
from bot.text.phrases import dotted, first_few, lines, listed, small, spaced, upper_first
from bot.text.rank_jokes import opening_line, revolution_remark
from bot.text.render_options import RenderOptions
from bot.text.rules import conditions
from bot.text.titles import badge, title
from cogs.core.components import Colour, Screen, Style, panel, row, text, unboxed, with_avatar
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import more_if_needed, table_button
from cogs.table_screens.lobby import lobby_screen
from cogs.table_screens.podium import closing_screen
from cogs.table_screens.recent_moves import Turn, last_turns
from cogs.table_screens.results import result_screen
from cogs.table_screens.status import (
    MOST_MOMENTS,
    absence,
    colour_of,
    forfeit_count,
    match_clock,
    moments,
    narrator_for,
    new_rules,
    pause_line,
    pile_player,
    round_title,
    turn_clock,
    which_round,
)
from cogs.table_screens.teasing import orders_on_table, reaction_of, watchers_reactions
from engine.events import Event, Kind
from engine.views import PublicView

_TURNS_FOR_OPENING = 3
_FEW_CARDS = 8
_NOT_ON_SEAT_LINE = (Kind.GAVE, Kind.DISCARDED, Kind.NAMED, Kind.FORFEIT)
"""A seat's line does not show these events, so they are described under the seats."""


def table_screen(table: TableView, render: RenderOptions) -> Screen:
    if table.phase is Phase.LOBBY:
        return lobby_screen(table, render)
    if table.phase is Phase.CLOSED:
        return closing_screen(table, render)
    if table.phase is Phase.BETWEEN or table.round is None:
        return result_screen(table, render)
    round_, narrator = table.round, narrator_for(table, render)
    lap = last_turns(round_, table.sources, narrator.seats)
    in_force = conditions(round_.board, render)
    # To keep the table short, an order cuts the opening short, and the crowd covers the round's number.
    ordered, crowd = orders_on_table(table, render), watchers_reactions(table)
    opening = "" if ordered and lap else _opening(table, round_, lap, narrator)
    latest = lines(opening, _news(table, lap, narrator) if lap else "", ordered)
    # A phone has room for the avatar only when there is no other news, and no tall hand is under the table.
    is_tall = (
        round_.board.pile is None or max(round_.counts[seat] for seat in round_.board.to_act()) > _FEW_CARDS
    )
    avatar = None if in_force or latest or is_tall else render.avatar(next(iter(table.awaited), None))
    clock = turn_clock(table, names_turn=not avatar)
    # Without the avatar there is no spare line, so the clock takes the place of the game's name.
    shares_line = clock and not avatar
    headline = lines(
        small(
            dotted(crowd or upper_first(which_round(table)), clock)
            if shares_line
            else crowd or round_title(table, render)
        ),
        _whose_turn(round_, narrator),
        "" if shares_line else small(clock),
        _pile(round_, lap[-1].events if lap else (), narrator),
    )
    news = lines(
        in_force,
        decree_lines(table, render),
        seat_lines(table, round_, lap, narrator),
        _newcomers(table, render),
        latest,
        new_rules(table, render),
        small(match_clock(table)),
        _stop_votes(table),
        pause_line(table),
    )
    parts = [with_avatar(headline, avatar), text(news)] if avatar else [text(lines(headline, news))]
    return unboxed(
        *panel(colour_of(table, Colour.FELT), *parts).components,
        # These four buttons are outside the box, because inside it they would take two lines of a phone.
        row(
            table_button(table_ids.hand, table, Style.BLUE),
            *(table_button(action, table) for action in (table_ids.rules, table_ids.join)),
            more_if_needed(table) or table_button(table_ids.leave, table),
        ),
    )


def seat_lines(table: TableView, round_: PublicView, lap: Sequence[Turn], narrator: Narrator) -> str:
    actions = _last_actions(round_, lap)
    return lines(
        *(_seat_line(table, round_, seat, actions.get(seat, ""), narrator) for seat in range(narrator.seats))
    )


def _whose_turn(round_: PublicView, narrator: Narrator) -> str:
    board = round_.board
    if board.debts:
        naming = board.debts[0].kind is Kind.NAMED
        wording = _("**{name}** to name ranks") if naming else _("**{name}** to choose cards")
    else:
        wording = _("**{name}** to play") if board.pile else _("**{name}** leads")
    return wording.format(name=listed(map(narrator.titled, board.to_act())))


def _pile(round_: PublicView, last: Sequence[Event], narrator: Narrator) -> str:
    """Show the cards to beat, or say why the pile is clear. `last` is the last move and its effects."""
    pile = round_.board.pile
    if pile is None:
        if round_.board.debts:
            return small(_("🔁 The exchange"))
        fired = [event for event in last if event.kind is Kind.FIRED]
        if last and last[-1].kind is Kind.CLEARED and not last[0].play:
            return small(_("{name} won the pile.").format(name=narrator.name(round_.board.owner)))
        # The rule that cleared the pile is named here, unless it already has a line of its own.
        cause = [] if fired and narrator.moment(fired[-1]) else narrator.effects(last)[-1:]
        return small(_("Cleared: {effect}!").format(effect=cause[0]) if cause else _("The pile is clear."))
    return f"## {narrator.render.play(pile)}"


def _last_actions(round_: PublicView, lap: Sequence[Turn]) -> dict[int, str]:
    """Return what each seat last did on this pile, or on the one that has just cleared."""
    done: dict[int, str] = {}
    cleared = False
    # Translators: after the name of a player who could not play, and so passed at once. Keep it short.
    no_play = _("⏩ no play")
    for event, source in ((event, turn.source) for turn in lap for event in turn.events):
        if event.play:
            done = ({} if cleared else done) | {event.seat: play_label(event.play)}
            cleared = False
        elif event.kind is Kind.PASSED:
            done[event.seat] = no_play if source is Source.FORCED else _("passed")
        elif event.kind is Kind.SKIPPED:
            done[event.seat] = _("skipped")
        cleared |= event.kind is Kind.CLEARED
    sitting_out = (seat for seat in range(len(round_.counts)) if round_.board.locked_out >> seat & 1)
    done |= {seat: _("passed") for seat in sitting_out if done.get(seat) != no_play}
    if pile := round_.board.pile:
        done[pile_player(round_)] = f"**{play_label(pile)}**"
    return done


def _seat_line(table: TableView, round_: PublicView, seat: int, action_label: str, narrator: Narrator) -> str:
    board, count, render = round_.board, round_.counts[seat], narrator.render
    player, seats = table.at_seat(seat), len(round_.counts)
    mark = render.icon(badge(table.options, board.previous.index(seat), seats)) if board.previous else ""
    # A reaction takes the badge's place, so that no line grows. Only the crown never comes off.
    face, is_crowned = reaction_of(table, player), board.previous[:1] == (seat,)
    mark = mark + face if is_crowned else face or mark
    name, state = narrator.titled(seat), f"{render.icon('🎴')}\N{NO-BREAK SPACE}{count}"
    if seat in board.to_act():
        name, mark, action_label = f"**{name}**", render.icon("▶️") + mark, "" if board.pile else action_label
    elif seat in board.out:
        name, mark = render.name(player), face or render.icon("🏁")
        state = _finished_as(table, board.out.index(seat), render)
    elif seat in board.demoted:
        fall = next(e for e in round_.events if e.kind is Kind.DEMOTED and e.seat == seat)
        name, mark, action_label = render.name(player), face or render.icon("💥"), narrator.rule(fall).name
        state = _finished_as(table, seats - len(board.demoted) + board.demoted.index(seat), render)
    who = spaced(mark or render.icon("▫️"), name, state)
    return small(
        dotted(who, action_label, forfeit_count(player, render, in_round=True), absence(table, player))
    )


def _finished_as(table: TableView, place: int, render: RenderOptions) -> str:
    # Translators: after a player's name: they are out of this round, and have earned this title.
    return _("is out as {title}").format(title=title(table.options, place, len(table.match.seating), render))


def _news(table: TableView, lap: Sequence[Turn], narrator: Narrator) -> str:
    """Describe the recent events that the seats' lines do not show, such as gifts and timeouts."""
    late = dict.fromkeys(turn.seat for turn in lap if turn.source is Source.TIMEOUT)
    latest = lap[-1].events
    notable = [turn for turn in lap[:-1] if any(event.kind in _NOT_ON_SEAT_LINE for event in turn.events)]
    if any(event.kind in (*_NOT_ON_SEAT_LINE, Kind.SKIPPED) for event in latest):
        notable.append(lap[-1])
    plays = [turn.events for turn in lap if turn.events[0].play]
    earlier = (event for turn in lap[:-1] for event in turn.events if is_upset(event))
    return lines(
        small(dotted(*(narrator.move(turn.events) for turn in notable[-MOST_MOMENTS:]))),
        moments([*earlier, *latest], narrator),
        *(small(revolution_remark(table, events, narrator.render)) for events in plays[-1:]),
        *(_timeout_line(table.at_seat(seat), narrator.name(seat)) for seat in list(late)[-MOST_MOMENTS:]),
    )


def _timeout_line(player: PlayerView, name: str) -> str:
    if player.presence is Presence.AWAY:
        return small(_("⏰ {name} ran out of time, so a computer plays for them.").format(name=name))
    if player.warned:
        return small(
            _("⏰ {name} ran out of time. Once more, and a computer plays for them.").format(name=name)
        )
    return ""


def _newcomers(table: TableView, render: RenderOptions) -> str:
    waiting = [render.name(player) for player in table.players if player.number not in table.match.seating]
    names = first_few(waiting, 4)
    return small(_("Joining at the next deal: {names}").format(names=names)) if waiting else ""


def _opening(table: TableView, round_: PublicView, lap: Sequence[Turn], narrator: Narrator) -> str:
    """Describe how the round began. The loser's chores stay for a few turns, to give time to read them."""
    if len(lap) >= min(_TURNS_FOR_OPENING, narrator.seats):
        return ""
    chores = opening_line(table, round_, narrator.render)
    chores = small(f"*{chores}*") if chores else ""
    return chores if lap else lines(chores, _draw_for_dealer(table, round_, narrator), _set_aside(round_))


def _draw_for_dealer(table: TableView, round_: PublicView, narrator: Narrator) -> str:
    if not table.draws:
        return ""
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


def _set_aside(round_: PublicView) -> str:
    count = count_set_aside(round_.board.rules, sum(round_.counts))
    return small(_("Set aside, unseen: {cards}").format(cards=card_count(count))) if count else ""


def _stop_votes(table: TableView) -> str:
    if not (needed := table.votes_needed):
        return ""
    if is_dm_or_guest(table.guild_id):
        wording = ngettext(
            "✋ {count} more vote, under **More**, ends the match now.",
            "✋ {count} more votes, under **More**, end the match now.",
            needed,
        )
        return small(wording.format(count=needed))
    wording = ngettext(
        "✋ {count} more `/president stop` ends the match now.",
        "✋ {count} more players can end the match now with `/president stop`.",
        needed,
    )
    return small(wording.format(count=needed))
