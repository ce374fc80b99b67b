"""The question that comes before anything that a person made or was playing is destroyed."""

from bot.text.locales import _
from bot.text.phrases import lines
from cogs.core.components import Colour, Screen, Style, button, panel, row, text


def confirmation_screen(
    question: str, loss: str, *, label: str, confirm_id: str, back_id: str, back_label: str = ""
) -> Screen:
    """Draw a question, what would be lost, a red button that goes ahead and a grey one that does not.

    The question may stay on the screen for days, so `confirm_id` should name the thing that was asked about.
    Its handler can then ask again if something else would be lost by that time.
    """
    return panel(
        Colour.REVOLUTION,
        text(lines(question, loss)),
        row(button(label, confirm_id, Style.RED), button(back_label or _("Back"), back_id)),
    )
