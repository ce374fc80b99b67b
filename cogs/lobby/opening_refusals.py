"""Why a table cannot open in some place, and what would work there."""

from bot.text.locales import _
from bot.text.refusals import UserError
from cogs.core.errors import Failure


def refusal_for(failure: Failure) -> UserError:
    """For a lobby that Discord did not show."""
    if failure is Failure.THREAD_LOCKED:
        return UserError(_("This thread is locked. Ask a moderator to unlock it, or play elsewhere."))
    if failure in (Failure.NO_ACCESS, Failure.CHANNEL_GONE):
        return UserError(
            _("Discord will not let me post here. Ask a manager to check my permissions, or play elsewhere.")
        )
    return UserError(_("Discord did not take that post. Please try again in a moment."))


def explain_threads_need_bot() -> str:
    return _("A thread needs a server that has the bot. Leave `thread` out to play here.")


def explain_no_threads_here(is_taken: bool) -> str:
    if is_taken:
        return _(
            "A thread can only be opened from a text channel, and there is a table here. Play elsewhere."
        )
    return _("A thread can only be opened from a text channel. Leave `thread` out to play here.")


def explain_may_not_make_threads(is_taken: bool) -> str:
    if is_taken:
        return _("You need **Create Public Threads** for that, and there is a table here. Play elsewhere.")
    return _("You need **Create Public Threads** for that. Leave `thread` out to play here.")


def explain_threads_forbidden(in_forum: bool) -> str:
    if in_forum:
        return _("This server does not allow tables in threads, and a forum post is one. Use a text channel.")
    return _("This server does not allow tables in threads.")


def explain_thread_failed(may_play_here: bool) -> str:
    if may_play_here:
        return _("Discord would not make the thread. Try again, or play in this channel.")
    return _("Discord would not make the thread. Try again, or start in a thread that is already there.")


def explain_taken() -> str:
    """For where a thread is no way out."""
    return _(
        "This channel already has a table. `/president table` brings it to the bottom. "
        "To open another, use another channel."
    )
