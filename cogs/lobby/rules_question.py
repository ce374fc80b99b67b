"""The question before other rules replace a lobby's own, which are saved nowhere else."""

from bot.model.server_settings import RuleSet
from bot.tables.views import TableView
from bot.text.locales import _
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from cogs.core import shared_ids
from cogs.core.components import Screen
from cogs.core.confirmation import confirmation_screen
from cogs.lobby import ids
from cogs.table_screens.lobby import own_rules_loss


def replace_rules_screen(table: TableView, rule_set: RuleSet, key: str, render: RenderOptions) -> Screen:
    question = _("Play **{rules}** in place of this table's own rules?")
    return confirmation_screen(
        question.format(rules=rules_title(rule_set.preset, rule_set.name, render)),
        own_rules_loss(table, render),
        label=_("Replace"),
        confirm_id=ids.confirm_rules(table.id, key),
        back_id=shared_ids.host_controls(table.id),
    )
