"""The roles that a server gives a part to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.text.locales import _
from bot.text.phrases import lines, small
from bot.text.roles import ROLE_TEXTS
from cogs.core import shared_ids
from cogs.core.components import Colour, Component, Screen, button, panel, role_select, row, text
from cogs.server import ids


class RoleChoice(NamedTuple):
    field: str
    role_id: int
    warning: str


def roles_screen(choices: Sequence[RoleChoice]) -> Screen:
    return panel(
        Colour.FELT,
        text(f"### {_('Roles')}"),
        *(part for choice in choices for part in _choice(choice)),
        row(button(_("Back"), shared_ids.server())),
    )


def _choice(choice: RoleChoice) -> Iterator[Component | None]:
    name, about = map(_, ROLE_TEXTS[choice.field])
    yield text(lines(f"**{name}**", small(about), choice.warning and f"⚠️ {choice.warning}"))
    yield role_select(ids.pick_role(choice.field), _("No role"), choice.role_id)
