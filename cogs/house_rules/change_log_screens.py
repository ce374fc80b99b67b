"""The log of changes to a server's settings, with undo and reset."""

from collections.abc import Sequence

from bot.model.settings_log import Change
from bot.text.locales import _
from bot.text.phrases import dotted, lines, small
from bot.text.render_options import RenderOptions
from bot.text.settings_changes import change_text
from cogs.core.components import Colour, Screen, Style, button, panel, row, text
from cogs.house_rules import ids
from cogs.house_rules.rule_set_screens import back_button

CHANGES_A_PAGE = 6
_LONGEST_CHANGE = 500


def _cut(told: str) -> str:
    return told[:_LONGEST_CHANGE] + "…" * (len(told) > _LONGEST_CHANGE)


def changes_screen(
    changes: Sequence[Change], page: int, undoable: int | None, origin: int, render: RenderOptions
) -> Screen:
    """`changes` holds one more than a page, if there are more."""
    told = [
        lines(
            small(
                dotted(
                    render.text(change.name, 32, _("Someone")),
                    f"<t:{change.at}:R>",
                    # Translators: a noun: marks a change that undid another.
                    _("undo") * change.is_undo,
                )
            ),
            _cut(change_text(change, render)),
        )
        for change in changes[:CHANGES_A_PAGE]
    ]
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Who changed what')}", *told or [_("Nothing has been changed yet.")])),
        row(
            back_button(origin),
            button(_("Older"), ids.changes(page + 1)) if len(changes) > CHANGES_A_PAGE else None,
            button(_("Undo the last change"), ids.undo(undoable), Style.BLUE) if undoable else None,
            button(_("Reset"), ids.reset(), Style.RED),
        ),
    )
