"""What makes a moment of play differ from the usual, in words."""

from bot.text.cards import suits_label
from bot.text.locales import _
from bot.text.phrases import dotted, with_icon
from bot.text.render_options import PLAIN, RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from engine.position import Lock, Position


def conditions(board: Position, render: RenderOptions = PLAIN) -> str:
    """Whatever makes this moment differ from the usual: reversals and locks."""
    told = []
    if board.reversed != board.revolution:
        told.append(_flip_status(board))
    elif board.revolution:
        told.append(_("🔥 Revolution: low beats high"))
    if board.direction < 0:
        told.append(_("↩️ Play runs backwards"))
    told += map(lock_status, board.locks)
    return dotted(*(with_icon(line, render.icon) for line in told))


def _flip_status(board: Position) -> str:
    if any(power.effect == "back" for power in board.rules.options.powers):
        return _("🔃 This pile: low beats high") if board.reversed else _("🔃 This pile: high beats low")
    return _("🔃 Jack back: low beats high") if board.reversed else _("🔃 Jack back: high beats low")


def lock_status(lock: Lock) -> str:
    return _(RULE_TEXTS[lock.rule].lock[0]).format(suits=suits_label(lock.value))
