"""This module posts a private screen to the channel when a member who may write there presses Share."""

import math
import time

from bot.text.locales import _, speaking
from bot.text.phrases import duration, small
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from cogs.core.components import Component, Draw, Screen, Style, button, note
from cogs.core.context import Context
from cogs.core.posting import forced_private_refusal, require_may_post

MEMBER_GAP, CHANNEL_GAP = 60, 10
"""These are the fewest seconds allowed between two shares by one member, and in one channel."""


def share_button(custom_id: str, style: Style = Style.GREY) -> Component:
    return button(_("Share"), custom_id, style)


class Sharing:
    def __init__(self) -> None:
        self._free_at: dict[int, float] = {}
        """This maps the id of a user or a channel to the time at which it may next share."""

    async def post(self, ctx: Context, language: str, draw: Draw) -> None:
        self._admit(ctx)

        def signed(render: RenderOptions) -> Screen:
            screen = draw(render)
            signature = note(small(_("Shared by {name}").format(name=render.text(ctx.name, 32))))
            return Screen([*screen.components, *signature.components], screen.uploads)

        await ctx.defer()
        with speaking(language):
            posted = await ctx.announce(signed)
        if not posted:
            self._free_at.pop(ctx.user_id, None)
            if ctx.token.forced_private:
                raise forced_private_refusal(ctx.interaction)
            raise UserError(_("Discord did not take that post. Please try again in a moment."))

    def _admit(self, ctx: Context) -> None:
        require_may_post(ctx.interaction)
        now = time.monotonic()
        self._free_at = {key: at for key, at in self._free_at.items() if at > now}
        if wait := max(self._free_at.get(key, now) for key in (ctx.user_id, ctx.channel_id)) - now:
            wording = _("Something was shared a moment ago. Try again in {time}.")
            raise UserError(wording.format(time=duration(math.ceil(wait))))
        self._free_at[ctx.user_id] = now + max(
            MEMBER_GAP, getattr(ctx.interaction.channel, "slowmode_delay", 0)
        )
        self._free_at[ctx.channel_id] = now + CHANNEL_GAP
