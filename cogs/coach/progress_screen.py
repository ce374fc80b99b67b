"""A review on its way, and why there may be none."""

from bot.model.history import PlayedRound
from bot.reviews.queue import MOST_REVIEWS, REVIEWS_A_USER, Obstacle, Request
from bot.text.locales import _, ngettext
from bot.text.phrases import lines, small
from cogs.coach import ids
from cogs.core.components import Colour, Screen, button, note, panel, row, text

_BAR = 10


def progress_screen(request: Request, ahead: int) -> Screen:
    played, done = request.played, _BAR * request.judged // max(request.moves, 1)
    if ahead:
        told = ngettext("{count} review is ahead of yours.", "{count} reviews are ahead of yours.", ahead)
    elif request.moves:
        told = _("Judged {judged} of your {moves} moves.")
    else:
        told = _("The coach is starting.")
    progress = lines(
        "### " + _("Reviewing round {number}…").format(number=played.number),
        "🟩" * done + "⬛" * (_BAR - done),
        told.format(count=ahead, judged=request.judged, moves=request.moves),
        small(_("If this stops moving, press **Refresh**.")),
    )
    refresh = button(_("Refresh"), ids.review_page(played.match_id, played.number, 0))
    return panel(Colour.QUIET, text(progress), row(refresh))


def obstacle_screen(obstacle: Obstacle, played: PlayedRound) -> Screen:
    match obstacle:
        case Obstacle.RULES_CORRECTED:
            return note(rules_corrected())
        case Obstacle.QUEUE_FULL:
            told = _("The coach has {count} reviews waiting, and can take no more. Ask again in a minute.")
            told = told.format(count=MOST_REVIEWS)
        case Obstacle.TOO_MANY_ASKED:
            told = _("You have {count} reviews on the way. Ask for this one when one of them is done.")
            told = told.format(count=REVIEWS_A_USER)
        case Obstacle.FAILED:
            told = _("The coach could not finish this review. Please ask again.")
    return note(told, button(_("Review"), ids.review_page(played.match_id, played.number, 0)))


def rules_corrected() -> str:
    return _("A rule has been corrected since that round, so the coach cannot follow it.")
