"""This feature shows and edits rules: a server's rule sets, a lobby's options and a President's decree."""

from cogs.core.extensions import Bot, add_cogs
from cogs.house_rules.option_editor import OptionEditor
from cogs.house_rules.power_editor import PowerEditor
from cogs.house_rules.presidents_decree import Decrees
from cogs.house_rules.rule_book import RuleBookPages
from cogs.house_rules.rule_set_editor import RuleSetEditor
from cogs.house_rules.samples import samples

__all__ = ["COGS", "samples", "setup"]

COGS = (RuleSetEditor, RuleBookPages, OptionEditor, PowerEditor, Decrees)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
