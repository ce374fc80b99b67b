"""This module handles `/president play`, which plays typed cards, and its autocomplete."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeAlias

import discord
from discord import app_commands

from bot.refusals import Reason, Refusal
from bot.tables import heavy_work, turns
from bot.tables.table import Table
from bot.text.card_translation import Doubtful, as_typed, begins_pass, in_english, is_pass
from bot.text.cards import cards_label, lettered, payment_label, rank_count
from bot.text.escaping import escaped
from bot.text.locales import N_, _
from bot.text.move_refusals import NotHeld, explain_removed
from bot.text.narration import Narrator
from bot.text.phrases import any_of
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from bot.text.typed_cards import Typed, Unreadable, read_ranks, readings, selections
from cogs.core.cog import completes, slash
from cogs.core.components import LONGEST_OPTION, MOST_OPTIONS
from cogs.core.context import Context
from cogs.core.table_cog import TableCog
from cogs.core.where import locate
from cogs.table_screens.hand_buttons import can_choose, distinct, offers, ranks_owed
from cogs.table_screens.status import narrator_for
from engine.cards import CARD_NAMES, RANK_NAMES, Card, rank_of
from engine.legality import judge
from engine.moves import PASS, Fault, IllegalMove, Move, move_of, naming
from engine.plays import Face, Play
from engine.views import SeatView, seat_view

Readings: TypeAlias = Sequence[Sequence[Typed]]

_FURTHEST = list(Fault)
_MOST_SELECTIONS = 300
"""At most this many ways of matching typed cards to a hand are tried.

Text without suits can match in thousands of ways, but not if it is one legal play.
"""


class TypedPlay(TableCog):
    @slash("play", N_("Play cards by typing them"))
    @app_commands.describe(cards=N_("Such as 10s 10h, or 10 10, or joker"))
    async def play(self, ctx: Context, cards: app_commands.Range[str, 1, 200]) -> None:
        live = await self.table_at(ctx)
        live.table.member(ctx.person_id(live.table))
        typed = None if is_pass(cards) else _read(cards)

        def action(table: Table) -> Table:
            move = (
                PASS if typed is None else _typed_move(_own_view(table, ctx.person_id(table)), cards, typed)
            )
            return turns.play(table, ctx.person_id(table), move, None)

        if await self.act_and_show_hand(ctx, live, action):
            self.router.limit.reset(ctx.user_id)

    @completes("play", "cards")
    async def complete(self, interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
        try:
            (_where, guild_id), channel_id = locate(interaction), interaction.channel_id or 0
            practice = await self.practice_in_channel(guild_id, channel_id, interaction.user.id)
            live = practice or self.registry.at(channel_id)
            view = _own_view(live.table, live.table.person_id(interaction.user.id))
            narrator = narrator_for(live.view(), RenderOptions())
            found = await heavy_work.run(lambda: _suggestions(view, text, narrator))
        except (Refusal, Unreadable, UserError):
            return []
        fitting = [(label, as_typed(value)) for label, value in found if len(value) <= LONGEST_OPTION]
        return [
            app_commands.Choice(name=label[:LONGEST_OPTION], value=value)
            for label, value in fitting[:MOST_OPTIONS]
        ]


def _read(text: str) -> Readings:
    try:
        if typed := readings(in_english(text)):
            return typed
        word = text
    except Doubtful as doubt:
        meanings = any_of(map(lettered, doubt.meanings))
        asked = _("In “{word}”, do you mean {meanings}? Type the name in full.")
        raise UserError(asked.format(word=escaped(doubt.word, 30), meanings=meanings)) from None
    except Unreadable as error:
        word = error.word
    wording = _("I cannot read “{word}” as a card. Type cards like `10s 10h`, `10 10` or `joker`.")
    raise UserError(wording.format(word=escaped(word, 30)))


def _own_view(table: Table, person_id: int) -> SeatView:
    seat = table.seat_of(table.member(person_id))
    if seat is None:
        raise Refusal(Reason.NO_ROUND)
    return seat_view(turns.running(table), seat)


def _selections(typed: Readings, cards: Sequence[Card]) -> Iterator[tuple[Face, ...]]:
    for reading in typed:
        yield from islice(selections(reading, cards), _MOST_SELECTIONS)


def _payments(view: SeatView, typed: Readings) -> list[list[Card]]:
    """Return the sets of cards to give or discard that the text could mean, weakest suits first."""
    assert view.debt is not None
    ways = dict.fromkeys(tuple(face.card for face in faces) for faces in _selections(typed, view.cards()))
    return [list(cards) for cards in ways if len(cards) == view.debt.cards]


def _payment(view: SeatView, typed: Readings) -> Move:
    payments = _payments(view, typed)
    if not payments:
        raise IllegalMove(Fault.BAD_CHOICE) if any(_selections(typed, view.cards())) else NotHeld(typed[0])
    if len({tuple(map(rank_of, cards)) for cards in payments}) > 1:
        raise UserError(_("That could mean different cards. Type each with its suit, like `10s 10h`."))
    return view.payment(payments[0])


def _naming(view: SeatView, text: str) -> Move:
    try:
        ranks = read_ranks(in_english(text))
    except Unreadable:
        ranks = []
    if len(ranks) == ranks_owed(view) and can_choose(view, ranks):
        return naming(ranks)
    wording = _("Name exactly {ranks}, all different and no joker, like `5 K`.")
    removed = explain_removed(view.public.board, ranks)
    raise UserError(removed or wording.format(ranks=rank_count(ranks_owed(view))))


def _completion(view: SeatView, typed: Readings) -> Move:
    for play in view.plays_out_of_turn():
        cards = [face.card for face in play.faces]
        if any(len(faces) == play.size for faces in _selections(typed, cards)):
            return move_of(play)
    raise IllegalMove(Fault.NOT_YOUR_TURN)


def _typed_move(view: SeatView, text: str, typed: Readings) -> Move:
    heavy_work.leave_loop_for(view)
    if not view.to_act:
        return _completion(view, typed)
    if ranks_owed(view):
        return _naming(view, text)
    if view.debt:
        return _payment(view, typed)
    plays, illegal = _plays(view, typed)
    if len(plays) > 1:
        raise IllegalMove(Fault.AMBIGUOUS, tuple(plays))
    if not plays:
        raise illegal
    return move_of(plays[0])


def _plays(view: SeatView, typed: Readings) -> tuple[list[Play], IllegalMove]:
    """Return the legal plays that the text could mean, and the error of the most nearly legal other one."""
    plays: list[Play] = []
    furthest: IllegalMove = NotHeld(typed[0])
    for faces in _selections(typed, view.cards()):
        try:
            plays.append(judge(view.public.board, view.hand, faces))
        except IllegalMove as illegal:
            if illegal.fault is Fault.AMBIGUOUS:
                plays += illegal.readings
            elif _FURTHEST.index(illegal.fault) > _FURTHEST.index(furthest.fault):
                furthest = illegal
    return distinct(view, plays), furthest


def _suggestions(view: SeatView, text: str, narrator: Narrator) -> list[tuple[str, str]]:
    """Return autocomplete labels and values: the typed play if legal, then plays that contain its cards."""
    heavy_work.leave_loop_for(view)
    if not view.to_act:
        return [(narrator.offer(view, play), play.text) for play in distinct(view, view.plays_out_of_turn())]
    passing = [(_("Pass"), "pass")] if view.public.board.pile and not view.debt else []
    if begins_pass(text):
        return passing
    typed = readings(in_english(text))
    if ranks_owed(view):
        move = _naming(view, text) if typed else view.payment()
        return [(payment_label(move), " ".join(RANK_NAMES[face.rank] for face in move.faces))]
    if view.debt:
        groups = _payments(view, typed) if typed else [[face.card for face in view.payment().faces]]
        return [(cards_label(cards), " ".join(CARD_NAMES[card] for card in cards)) for cards in groups]
    if typed:
        holding = (
            play for play in view.plays() if any(_selections(typed, [face.card for face in play.faces]))
        )
        plays = list(dict.fromkeys(_plays(view, typed)[0] + distinct(view, holding)))[:MOST_OPTIONS]
    else:
        plays = offers(view, MOST_OPTIONS - 1)
    labelled = [(narrator.offer(view, play), play.text) for play in plays]
    return labelled if typed else labelled + passing
