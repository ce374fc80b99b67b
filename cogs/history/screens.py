"""Past matches, and a finished round move by move with every hand open."""

from collections.abc import Sequence
from itertools import count

from bot.model.history import PAGE, PastMatch, PastPlayer, PastRound
from bot.text.computers import computer_name
from bot.text.conditions import conditions
from bot.text.locales import _
from bot.text.narration import Narrator, last_moves
from bot.text.phrases import dotted, lines, round_count, small
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from bot.text.titles import title
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    panel,
    row,
    select,
    text,
)
from cogs.history import ids
from engine.cards import TWO_DECKS_FROM
from engine.round import Round


def history_screen(matches: Sequence[PastMatch], render: RenderOptions) -> Screen:
    """`matches` holds one more than a page, if there are more."""
    items = [
        beside(_summary(match, render), button(_("Replay"), ids.replay(match.id, 1, 0, "open")))
        for match in matches[:PAGE]
    ]
    empty = _("No round has been finished in a channel that you can see. `/president start` opens a table.")
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Recent matches')}", "" if matches else empty)),
        *items,
        row(button(_("Older"), ids.history_page(matches[PAGE].id))) if len(matches) > PAGE else None,
    )


def _summary(match: PastMatch, render: RenderOptions) -> str:
    outcome = _("still playing") if match.is_open else ""
    if match.winner is not None:
        outcome = f"🏆 {render.text(match.winner, 32, _('Someone'))}"
    elif match.winning_computer is not None:
        outcome = f"🏆 {computer_name(match.winning_computer)}"
    return lines(
        dotted(
            f"**{rules_title(match.preset, match.rules_name, render)}**", round_count(match.rounds), outcome
        ),
        small(dotted(f"<#{match.channel_id}>", f"<t:{match.opened_at}:R>")),
    )


def player_name(player: PastPlayer, render: RenderOptions) -> str:
    return (
        computer_name(player.nickname) if player.name is None else render.person(player.name, player.player)
    )


def replay_screen(
    match: PastMatch, past: PastRound, steps: Sequence[Round], step: int, render: RenderOptions
) -> Screen:
    """`steps` is the round as dealt, then after each move."""
    round_, seats, last = steps[step], len(past.players), len(steps) - 1
    position = round_.position
    render = (
        render.in_text() if seats >= TWO_DECKS_FROM else render
    )  # Two decks of emojis overflow a message.
    narrator = Narrator(
        round_.deal.options, seats, lambda seat: player_name(past.players[seat], render), render
    )
    move = [event for move in last_moves(round_.events, 1) for event in move] if step else []
    hands = []
    for seat, hand in enumerate(position.hands):
        earned = (
            title(narrator.options, past.players[seat].place, seats, render)
            if round_.over or not hand
            else ""
        )
        name = f"{'▶️ ' * (seat in position.to_act())}**{narrator.name(seat)}**"
        hands += [dotted(name, earned), render.cards(position.rules.weakest_first(hand, position.reversed))]

    twins = count()  # Two buttons may lead to one step.

    def go(label: str, to: int, style: Style = Style.GREY) -> Component:
        return button(
            label, ids.replay(match.id, past.number, to, str(next(twins))), style, disabled=to == step
        )

    leads = [index for index in range(step + 1, last) if steps[index].position.pile is None]
    return panel(
        Colour.FELT,
        text(
            lines(
                "### "
                + _("Round {round}, move {move} of {moves}").format(round=past.number, move=step, moves=last),
                narrator.move(move) if move else _("The cards are dealt."),
                *map(narrator.moment, move[1:]),
                _("Pile: {cards}").format(cards=render.play(position.pile))
                if position.pile
                else _("The pile is clear."),
                conditions(position),
            )
        ),
        text(lines(*hands)),
        row(go("⏮", 0), go("◀", max(step - 1, 0)), go("▶", min(step + 1, last), Style.BLUE), go("⏭", last)),
        _round_menu(match, past.number),
        row(
            go(_("Next lead"), next(iter(leads), last)),
            button(_("Download"), ids.download_match(match.id)),
            button(_("Back"), ids.history_page(0)),
        ),
    )


def _round_menu(match: PastMatch, number: int) -> Component | None:
    first = max(1, min(number - MOST_OPTIONS // 2, match.rounds - MOST_OPTIONS + 1))
    options = [
        Option(_("Round {number}").format(number=other), str(other), chosen=other == number)
        for other in range(first, min(first + MOST_OPTIONS, match.rounds + 1))
    ]
    return select(ids.pick_round(match.id), _("Round"), options) if match.rounds > 1 else None
