"""This module draws the replay of a finished round, move by move, with every hand shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from bot.boards.history import PastMatch, PastRound
from bot.text.boards import player_name
from bot.text.locales import _
from bot.text.narration import Narrator, set_aside
from bot.text.phrases import dotted, lines
from bot.text.render_options import RenderOptions
from bot.text.rules import conditions
from bot.text.titles import title
from cogs.boards import ids
from cogs.core import shared_ids
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    panel,
    row,
    select,
    text,
)
from cogs.core.sharing import share_button
from engine.cards import TWO_DECKS_FROM, cards_in
from engine.events import Kind, Transfer
from engine.round import Round


@dataclass(frozen=True)
class ReplayView:
    match: PastMatch
    past: PastRound
    steps: Sequence[Round]
    """These are the states of the round: as it was dealt, and then after each move."""
    step: int
    is_own: bool
    """This is true if the reader played in the round."""


def replay_screen(view: ReplayView, render: RenderOptions) -> Screen:
    match, number, step, last = view.match, view.past.number, view.step, len(view.steps) - 1
    twins = count()  # Two buttons may lead to one step.

    def go(label: str, to: int, style: Style = Style.GREY) -> Component:
        return button(label, ids.replay(match.id, number, to, str(next(twins))), style, disabled=to == step)

    leads = [index for index in range(step + 1, last) if view.steps[index].position.pile is None]
    return panel(
        Colour.FELT,
        *_position(view, render),
        row(go("⏮", 0), go("◀", max(step - 1, 0)), go("▶", min(step + 1, last), Style.BLUE), go("⏭", last)),
        _round_menu(match, number),
        row(
            go(_("Next lead"), next(iter(leads), last)),
            button(_("Review"), shared_ids.review(match.id, number)) if view.is_own else None,
            share_button(ids.share_replay(match.id, number, step)),
            button(_("Download"), ids.download_match(match.id)),
            button(_("Back"), ids.history_page(match.id)),
        ),
    )


def shared_replay_screen(view: ReplayView, render: RenderOptions) -> Screen:
    """Draw one step of a replay for the whole channel, with a button that opens the replay privately."""
    onward = button(_("Replay"), ids.replay(view.match.id, view.past.number, view.step, "open"))
    return panel(Colour.FELT, *_position(view, render), row(onward))


def _position(view: ReplayView, render: RenderOptions) -> list[Component | None]:
    past, round_ = view.past, view.steps[view.step]
    position, seats = round_.position, len(past.players)
    if seats >= TWO_DECKS_FROM:  # Two decks of emojis overflow a message.
        render = render.in_text()
    narrator = Narrator(
        round_.deal.options, seats, lambda seat: player_name(past.players[seat], render), render
    )
    hands = []
    for seat, hand in enumerate(position.hands):
        placed = round_.over or not hand
        earned = title(narrator.options, past.players[seat].place, seats, render) if placed else ""
        name = f"{'▶️ ' if seat in position.to_act() else ''}**{narrator.name(seat)}**"
        hands += [dotted(name, earned), render.cards(position.rules.weakest_first(hand, position.reversed))]
    heading = _("Round {round}, move {move} of {moves}")
    wording = lines(
        "### " + heading.format(round=past.number, move=view.step, moves=len(view.steps) - 1),
        *_what_happened(view, narrator),
        _("Pile: {cards}").format(cards=render.play(position.pile))
        if position.pile
        else _("The pile is clear."),
        conditions(position),
    )
    return [text(wording), text(lines(*hands))]


def _what_happened(view: ReplayView, narrator: Narrator) -> list[str]:
    round_ = view.steps[view.step]
    if not view.step:
        aside = narrator.render.cards(set_aside(round_.position.rules, round_.deal.hands))
        return [
            _("The cards are dealt."),
            aside and _("Set aside: {cards}").format(cards=aside),
            *(_transfer(each, narrator) for each in round_.transfers),
        ]
    before = view.steps[view.step - 1]
    events = round_.events[len(before.events) :]
    transfers = [_transfer(each, narrator) for each in round_.transfers[len(before.transfers) :]]
    return [*(transfers or [narrator.move(events, in_full=True)]), *map(narrator.moment, events[1:])]


def _transfer(transfer: Transfer, narrator: Narrator) -> str:
    tribute = transfer.kind is Kind.PAID_TRIBUTE
    wording = _("{giver} paid {taker} {cards} as tribute") if tribute else _("{giver} gave {taker} {cards}")
    return "🔁 " + wording.format(
        giver=narrator.name(transfer.giver),
        taker=narrator.name(transfer.taker),
        cards=narrator.render.cards(cards_in(transfer.cards)),
    )


def _round_menu(match: PastMatch, number: int) -> Component | None:
    first = max(1, min(number - MOST_OPTIONS // 2, match.rounds - MOST_OPTIONS + 1))
    options = [
        Option(_("Round {number}").format(number=other), str(other))
        for other in range(first, min(first + MOST_OPTIONS, match.rounds + 1))
    ]
    return select(ids.pick_round(match.id), _("Another round"), options) if match.rounds > 1 else None
