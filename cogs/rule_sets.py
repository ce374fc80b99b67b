"""The ways to play that a server has on offer."""

from bot.storage.store import Store
from bot.tables.lobby import Setup
from cogs.locales import _
from cogs.screens.kit import Option
from cogs.words.escaping import escaped
from cogs.words.phrases import listed
from cogs.words.refusals import Objection
from cogs.words.rule_texts import PRESET_TEXTS
from engine.options import PRESETS


def on_offer(chosen: str = "") -> list[Option]:
    return [Option(_(name), key, _(about), key == chosen) for key, (name, about) in PRESET_TEXTS.items()]


async def setup_for(store: Store, guild_id: int, rules: str | None) -> Setup:
    """The rules of this name, or the server's default, at the server's pace."""
    settings = await store.servers.settings(guild_id)
    wanted = (rules or settings.default_rules).strip().casefold()
    for option in on_offer():
        if wanted in (option.value, option.label.casefold()):
            return Setup(option.value, "", PRESETS[option.value], settings.turn_seconds)
    told = _("There are no rules called “{name}”. Choose from: {names}.")
    raise Objection(told.format(name=escaped(rules or ""), names=listed(PRESETS)))
