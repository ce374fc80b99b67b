"""What a member is told of a moderator's act."""

from bot.model.moderation import LONGEST_REASON, Act
from bot.text.locales import _
from bot.text.phrases import countdown, lines, small
from bot.text.render_options import RenderOptions


def term(act: Act) -> str:
    return _("Ends {when}").format(when=countdown(act.until)) if act.until else _("For good")


def quoted_reason(act: Act, render: RenderOptions) -> str:
    return f"> {render.text(act.reason, 2 * LONGEST_REASON)}" if act.reason else ""


def explain_bar(bar: Act, render: RenderOptions) -> str:
    told = _("A moderator has barred you from playing here.")
    return lines(told, quoted_reason(bar, render), small(term(bar)))


def explain_hiding(hiding: Act, render: RenderOptions) -> str:
    told = _("A moderator has hidden you from the boards here.")
    return lines(told, quoted_reason(hiding, render), small(term(hiding)))


def cost_of_power(tournament: bool) -> str:
    """This warns someone who is playing, before they use a power."""
    return "⚠️ " + (
        _("You give up winning this tournament.") if tournament else _("You give up winning this match.")
    )
