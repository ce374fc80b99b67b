"""What is stored about a user, and being forgotten."""

from bot.text.locales import _
from bot.text.phrases import lines
from cogs.account import ids
from cogs.core.components import Colour, Screen, button, panel, row, text
from cogs.core.confirmation import confirmation_screen


def privacy_screen(policy_url: str | None, has_bot: bool) -> Screen:
    kept = (
        _("It never reads or stores chat. A server's data is deleted 30 days after it removes the bot.")
        if has_bot
        else _("It never reads or stores chat. This place's data is deleted after 180 days without use.")
    )
    policy = (
        _("The full policy, and how to report a problem: {url}").format(url=policy_url) if policy_url else ""
    )
    told = lines(
        f"### {_('Your data')}",
        _("Once you play or change a setting, this bot stores:"),
        _("- your Discord id, and your name in each server or DM where you did"),
        _("- your rounds (cards, moves and places), and the ratings and achievements that come of them"),
        _("- the reviews that you ask for"),
        _("- your own settings, and any changes that you made to a server's"),
        "\n" + kept,
        policy or _("To report a problem, ask whoever hosts the bot."),
    )
    buttons = (
        button(_("Download mine"), ids.download_mine()),
        button(_("Forget me"), ids.ask_to_forget()),
    )
    return panel(Colour.QUIET, text(told), row(*buttons))


def forget_screen() -> Screen:
    told = _(
        "This removes your id, name, ratings, stats and settings in **every** server and DM, and takes you "
        "out of any match. Your seats in old rounds stay, with no name. It cannot be undone."
    )
    return confirmation_screen(
        _("Do you want to be forgotten?"),
        told,
        label=_("Yes, forget me"),
        confirm_id=ids.forget_me(),
        back_id=ids.privacy(),
    )
