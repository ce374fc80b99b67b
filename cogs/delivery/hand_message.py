"""A player's hand is a private message, which is kept up to date through the token of their latest press."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from bot.runtime.timers import Timer
from bot.tables.states import Phase
from bot.tables.views import HandView, ShownTable
from bot.text.locales import ENGLISH, speaking
from bot.text.render_options import RenderOptions
from cogs.core.components import Screen
from cogs.core.context import Context
from cogs.core.errors import Failure
from cogs.core.plain_fallback import PlainFallback
from cogs.core.tokens import PrivateHandle, Token
from cogs.delivery.channel import TableChannel
from cogs.delivery.live_message import BURIED_AFTER
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.writer import Writer
from cogs.table_screens.hand import hand_screen, left_screen, paused_hand_screen


def idle_state(view: HandView | None) -> Hashable | None:
    """Give all that concerns the owner of a hand who can only watch, or None for any other hand.

    Between two views with the same idle state, only the news of other people's moves differs.
    """
    if view is None or (seat := view.seat) is None:
        return None
    table = view.table
    if table.phase is not Phase.PLAYING or table.paused or seat.to_act or seat.plays_out_of_turn():
        return None
    return table.round_number, seat.hand, view.player, view.passing_ahead, table.next_president == view.player


TOKEN_SECONDS = 14 * 60
"""A token is used for this long, which leaves a minute for a last edit before Discord ends it."""

DrawHand: TypeAlias = Callable[[HandView, RenderOptions], Screen]


def drawn_hand(live: ShownTable, user_id: int, draw: DrawHand, render: RenderOptions) -> Screen:
    if hand := live.hand(user_id):
        return draw(hand, render.in_text() if hand.text_cards else render)
    return left_screen(live.view(), live.view().of_user(user_id))


IDLE_LAG_SECONDS = 20
"""Under pressure, a hand that only watches is redrawn this many seconds after it falls behind."""
_URGENT, _IDLE = Priority.POST, Priority.CHORE
_FAILURES_UNTIL_MENTION = 2
_RETIRED_KEPT = 3


class HandMessage(Writer):
    def __init__(self, channel: TableChannel, user_id: int, on_lost: Callable[[], None]) -> None:
        """`on_lost` is called when its owner may no longer be able to see their turn in it."""
        super().__init__(channel.services, paced=False)
        self._channel = channel
        self._user_id = user_id
        self._on_lost = on_lost
        self._handle: PrivateHandle | None = None
        self._writing: PrivateHandle | None = None
        self._language = ENGLISH
        self._expiry = Timer()
        self._expiring = False
        self._answering = 0
        self._answers = 0
        self._written: object = None
        """This is the table view that the message was last drawn from."""
        self._shown: int | None = None
        self._shown_idle: Hashable | None = None
        """This is the idle state that the message shows, if it shows one."""
        self._may_lag = False
        """This is True if the hand was drawn under pressure, so that it does not say whose turn it is."""
        self._lag = Timer()
        self._choosing: int | None = None
        """This is the decision for which its owner is choosing cards or rules, undisturbed by edits."""
        self._chose: tuple[int, float] | None = None
        """These are the decision and the time of its owner's latest press while choosing."""
        self._messages_since = 0
        self._move_below = False
        self._plain = PlainFallback()
        self._owed: Token | None = None
        """This is the token of a press whose new hand waits for room under the limit on follow-ups."""
        self._room = Timer()
        self._retired: tuple[int, ...] = ()

    @property
    def is_live(self) -> bool:
        """Say whether its owner can be expected to see their turn in it."""
        return self._answering > 0 or (self._handle is not None and self._failures < _FAILURES_UNTIL_MENTION)

    @property
    def is_gone(self) -> bool:
        return not (self._answering or self._handle or self._owed)

    def seconds_since_choosing(self) -> float | None:
        """Say how long ago its owner last pressed something to choose cards, or None if not on this turn."""
        if self._chose is None or self._chose[0] != self._channel.live.view().decision:
            return None
        return time.monotonic() - self._chose[1]

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Hold edits back while a press is dealt with, since its answer will draw the hand."""
        self._answering += 1
        self._answers += 1
        try:
            yield
        finally:
            self._answering -= 1
            self.wake()
            if not self.is_live:
                self._on_lost()

    async def answer(
        self,
        ctx: Context,
        draw: DrawHand = hand_screen,
        *,
        fresh: bool = False,
        choosing: bool = False,
        stays: bool = False,
    ) -> None:
        """Answer with the hand, in place of the pressed message unless that is public or buried.

        A hand that `stays` is redrawn where it is, even if it is buried.
        """
        live, pressed = self._channel.live, ctx.private_message_id
        drawn: list[tuple[object, int, int, Hashable | None]] = []

        def draw_now(render: RenderOptions) -> Screen:
            screen = self._draw(draw, render)
            drawn.append((live.view(), screen.digest, live.view().decision, self._idle_state()))
            return screen

        if pressed is None or pressed in self._retired:
            fresh = True
        elif ctx.token.has_room_to_spare and not (stays or ctx.token.privacy.broken):
            # A new hand may take a follow-up, where the pressed one would do.
            fresh = fresh or self._is_buried(pressed)
        overlapped = self.busy or self._answering > 1
        # We hold no token for the pressed hand. Answering its press in place gives one that can delete it.
        is_held = pressed in self._retired or (self._handle and self._handle.message_id == pressed)
        orphan = pressed if fresh and not is_held else None
        if orphan:
            await ctx.defer()
        message_id = await (ctx.send(draw_now, waits=False) if fresh else ctx.show(draw_now))
        if message_id and orphan and ctx.token.original == orphan:
            self._retire(ctx.token.private(orphan))
        if message_id is None:
            self._forget_shown()
            if ctx.lacked_room:
                self._owed, self._language = ctx.token, ctx.language
            return
        self._owed, self._failures = None, 0
        self._rest.cancel()
        self._written, self._shown, decision, self._shown_idle = drawn[-1]
        self._lag.cancel()
        self._choosing = decision if choosing else None
        if choosing:
            self._chose = decision, time.monotonic()
        if overlapped and not fresh:
            # Discord may have taken the two in either order.
            self._forget_shown()
        self._language, self._expiring = ctx.language, False
        self._adopt(ctx.token.private(message_id))
        self._expiry.set(TOKEN_SECONDS, self._expire)
        self._report(decision)

    async def answer_in_place(self, ctx: Context, draw: DrawHand) -> None:
        """Redraw the pressed hand where it is, unless it has been replaced or its owner is choosing."""
        pressed = ctx.private_message_id
        is_replaced = pressed in self._retired or (self._handle and self._handle.message_id != pressed)
        if pressed and not is_replaced and self._choosing != self._channel.live.view().decision:
            await self.answer(ctx, draw, stays=True)

    def count_message(self) -> None:
        self._messages_since += 1

    def move_below_table(self) -> None:
        """Move below a new round's table, to be where its owner is looking."""
        self._move_below = True
        self.wake()

    def changed(self) -> None:
        """Take in a change to the table. Under pressure, an idle hand waits for a few more changes."""
        if not self.services.under_pressure:
            self._lag.cancel()
        elif self._shown_idle and self._may_lag and not (self.busy or self._lag.pending):
            self._lag.set(IDLE_LAG_SECONDS, self.wake)
        self.wake()

    def redraw(self) -> None:
        self._written = None
        self.wake()

    def close(self) -> None:
        super().close()
        self._lag.cancel()
        self._expiry.cancel()
        self._room.cancel()

    def due(self) -> Priority | None:
        live = self._channel.live
        if self._owed and (wait := self._owed.wait):
            self._room.set(wait, self.wake)
        elif self._owed and not self._answering:
            return _URGENT
        if self._handle is None or self._answering:
            return None
        if self._expiring:
            return Priority.EDIT
        if self._choosing == live.view().decision and (self._is_awaited() or self._hosts_lobby()):
            return None
        if not self._move_below and self._written is live.view():
            return None
        if self._move_below or self._shown_idle is None or self._shown_idle != self._idle_state():
            return _URGENT
        return None if self._lag.pending else _IDLE

    async def write(self) -> None:
        handle, live, answers = self._handle, self._channel.live, self._answers
        if self.due() is None:
            return
        view, decision, idle = live.view(), live.view().decision, self._idle_state()
        self._lag.cancel()
        poster = self._poster()
        expiring = self._expiring and not poster
        with speaking(self._language):
            render = self._plain.render(self._channel.render_options())
            screen = paused_hand_screen(view) if expiring else self._draw(hand_screen, render)
        # Until Discord answers, the message may show either state.
        self._shown_idle = idle if idle == self._shown_idle else None
        self._writing, self._move_below = None if poster else handle, False
        if poster:
            await self._post(poster, screen)
        elif handle and screen.digest != self._shown:
            self._shown = None
            await handle.edit(screen)
        self._plain.written()
        if answers != self._answers:
            self._forget_shown()
        elif expiring:
            self._lose()
        else:
            self._written, self._shown, self._shown_idle, self._choosing = view, screen.digest, idle, None
            self._report(decision)

    def recover(self, failure: Failure) -> bool:
        if failure is Failure.FOLLOW_UPS_LIMITED or self._plain.recover(failure):
            return True
        if self._writing is None:  # No new hand could be posted, so any old one is edited.
            self._owed = None
        elif self._handle is self._writing:
            if failure.is_transient and not self._expiring:
                self._on_lost()
                return False
            self._lose()
        return True

    def _forget_shown(self) -> None:
        """Note that the message may show anything, so that the next write redraws it."""
        self._written = self._shown = self._shown_idle = None

    def _poster(self) -> Token | None:
        """Give the token through which a new hand is to be posted, if one is."""
        if self._owed and not self._owed.wait:
            return self._owed
        token = self._handle.token if self._handle and self._move_below and not self._expiring else None
        if token and token.privacy.broken:  # A hand that is known to be private stays where it is.
            return None
        # The token's last follow-up is kept for the table.
        return token if token and token.follow_ups > 1 and token.has_room_to_spare else None

    async def _post(self, token: Token, screen: Screen) -> None:
        handle = await token.send_private(screen)
        self._adopt(handle)
        if token is self._owed:
            self._owed, self._expiring = None, False
            self._expiry.set(TOKEN_SECONDS - token.age, self._expire)

    def _draw(self, draw: DrawHand, render: RenderOptions) -> Screen:
        self._may_lag = render.lagging
        return drawn_hand(self._channel.live, self._user_id, draw, render)

    def _idle_state(self) -> Hashable | None:
        return idle_state(self._channel.live.hand(self._user_id))

    def _is_awaited(self) -> bool:
        awaited = self._channel.live.view().awaited
        return any(player.user_id == self._user_id for player in awaited)

    def _hosts_lobby(self) -> bool:
        table = self._channel.live.view()
        return table.phase is Phase.LOBBY and table.is_host(self._user_id)

    def _is_buried(self, message_id: int) -> bool:
        above_table = message_id < (self._channel.posted.message_id or 0)
        return above_table or (self._messages_since >= BURIED_AFTER and self._handle is not None)

    def _report(self, decision: int) -> None:
        if self._is_awaited():
            self._channel.live.shown(decision)
        if self._channel.live.view().phase is Phase.CLOSED:
            self._expiry.cancel()

    def _adopt(self, handle: PrivateHandle) -> None:
        old, self._handle = self._handle, handle
        if old is None or old.message_id != handle.message_id:
            self._messages_since, self._move_below = 0, False
            if old:
                self._retire(old)

    def _retire(self, old: PrivateHandle) -> None:
        """Delete an earlier hand, but only once, although a late press on it may still arrive."""
        if old.message_id not in self._retired:
            self._retired = (*self._retired[-_RETIRED_KEPT:], old.message_id)
            self.services.background.run(old.discard())

    def _expire(self) -> None:
        self._expiring = True
        self.hurry()

    def _lose(self) -> None:
        self._handle, self._expiring = None, False
        self._lag.cancel()
        self._expiry.cancel()
        self._on_lost()
