"""The answer to a command that Discord still offers, and this version does not have."""

from cogs.delivery.call import Call
from cogs.locales import _


async def refuse_old_command(call: Call) -> None:
    await call.say(_("That command is out of date. `/president help` lists the others."))
