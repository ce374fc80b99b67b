"""A hint in words."""

from bot.text.cards import play_label
from bot.text.locales import _
from bot.text.reasons import move_label, reason_text
from engine.coach.advice import Advice


def hint_text(hint: Advice) -> str:
    move = _("Play {cards}").format(cards=play_label(hint.play)) if hint.play else move_label(str(hint.move))
    return _("💡 **{move}.** {reason}").format(move=move, reason=reason_text(hint.reason))
