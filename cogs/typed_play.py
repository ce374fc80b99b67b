"""`/president play`, for those who would rather type."""

from collections.abc import Sequence
from itertools import islice

import discord
from discord import app_commands

from bot.tables import turns
from bot.tables.refusals import Reason, Refusal
from bot.tables.table import Table
from cogs.delivery.call import Call
from cogs.locales import N_, _
from cogs.screens.kit import LONGEST_OPTION, MOST_OPTIONS
from cogs.screens.offers import distinct, offers
from cogs.topic import Topic, completes, slash
from cogs.words.cards import cards_label, play_label
from cogs.words.escaping import escaped
from cogs.words.phrases import dotted
from cogs.words.refusals import Objection
from cogs.words.story import forecast
from cogs.words.typed import Typed, Unreadable, is_pass, read_cards, selections
from engine.cards import CARD_NAMES
from engine.legality import judge
from engine.moves import PASS, Fault, IllegalMove, Move, move_of
from engine.plays import Play
from engine.views import SeatView, seat_view

_FURTHEST = list(Fault)
_MOST_SELECTIONS = 300
"""Cards typed without suits can be found in a hand in thousands of ways, but never those of one play."""


class TypedPlay(Topic):
    @slash("play", N_("Play cards by typing them"))
    @app_commands.describe(cards=N_("Such as 10s 10h, or 10 10, or joker"))
    async def play(self, call: Call, cards: app_commands.Range[str, 1, 200]) -> None:
        live = self.hall.at(call.channel_id)
        live.table.member(call.user_id)
        typed = None if is_pass(cards) else _read(cards)

        def action(table: Table) -> Table:
            move = PASS if typed is None else _meant(_own_view(table, call.user_id), typed)
            return turns.play(table, call.user_id, move, None)

        if await self.act_and_show_hand(call, live, action):
            self.desk.limit.forgive(call.user_id)

    @completes("play", "cards")
    async def complete(self, interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
        try:
            view = _own_view(self.hall.at(interaction.channel_id).table, interaction.user.id)
            found = _suggestions(view, text) if view.to_act else []
        except (Refusal, Unreadable):
            return []
        fitting = [(label, value) for label, value in found if len(value) <= LONGEST_OPTION]
        return [
            app_commands.Choice(name=label[:LONGEST_OPTION], value=value)
            for label, value in fitting[:MOST_OPTIONS]
        ]


def _read(text: str) -> list[Typed]:
    try:
        if typed := read_cards(text):
            return typed
        word = text
    except Unreadable as error:
        word = error.word
    told = _("I cannot read “{word}” as a card. Type cards like `10s 10h`, `10 10` or `joker`.")
    raise Objection(told.format(word=escaped(word, 30)))


def _own_view(table: Table, user_id: int) -> SeatView:
    seat = table.seat_of(table.member(user_id))
    if seat is None:
        raise Refusal(Reason.NO_ROUND)
    return seat_view(turns.running(table), seat)


def _meant(view: SeatView, typed: Sequence[Typed]) -> Move:
    if not view.to_act:
        raise IllegalMove(Fault.NOT_YOUR_TURN)
    if view.debt:
        # A gift with its suits left out takes the weakest of them.
        faces = next(selections(typed, view.cards()), None)
        if faces is None:
            raise IllegalMove(Fault.NOT_IN_HAND)
        return view.payment([face.card for face in faces])
    plays, illegal = _plays(view, typed)
    if len(plays) > 1:
        raise IllegalMove(Fault.AMBIGUOUS, tuple(plays))
    if not plays:
        raise illegal
    return move_of(plays[0])


def _plays(view: SeatView, typed: Sequence[Typed]) -> tuple[list[Play], IllegalMove]:
    """The legal plays that the text could mean, and the fault of the illegal one that got furthest."""
    plays: list[Play] = []
    furthest = IllegalMove(Fault.NOT_IN_HAND)
    for faces in islice(selections(typed, view.cards()), _MOST_SELECTIONS):
        try:
            plays.append(judge(view.public.board, view.hand, faces))
        except IllegalMove as illegal:
            if illegal.fault is Fault.AMBIGUOUS:
                plays += illegal.readings
            elif _FURTHEST.index(illegal.fault) > _FURTHEST.index(furthest.fault):
                furthest = illegal
    return distinct(view, plays), furthest


def _suggestions(view: SeatView, text: str) -> list[tuple[str, str]]:
    """Labels and values: what has been typed if it is legal, then the plays that hold it."""
    passing = [(_("Pass"), "pass")] if view.public.board.pile and not view.debt else []
    if text.strip() and ("pass".startswith(text.strip().lower()) or is_pass(text)):
        return passing
    typed = read_cards(text)
    if view.debt:
        ways = selections(typed, view.cards()) if typed else [view.payment().faces]
        groups = [[face.card for face in faces] for faces in ways if len(faces) == view.debt.cards]
        return [(cards_label(cards), " ".join(CARD_NAMES[card] for card in cards)) for cards in groups]
    if typed:
        holding = (
            play for play in view.plays() if any(selections(typed, [face.card for face in play.faces]))
        )
        plays = list(dict.fromkeys(_plays(view, typed)[0] + distinct(view, holding)))[:MOST_OPTIONS]
    else:
        plays = offers(view, MOST_OPTIONS - 1)
    labelled = [
        (dotted(play_label(play), forecast(view.foresee(play), view.seat)), play.text) for play in plays
    ]
    return labelled if typed else labelled + passing
