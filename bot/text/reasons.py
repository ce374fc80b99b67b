"""The coach's reasons in words."""

from bot.text.cards import payment_label, play_label
from bot.text.locales import _
from bot.text.phrases import sentences
from engine.coach.reasons import Reason
from engine.coach.verdicts import Verdict
from engine.moves import Verb, parse_move
from engine.plays import play_of


def move_label(written: str) -> str:
    """A move in record form, as its button would say it: "9♥ 9♠", "Pass" or "Give 3♣"."""
    move = parse_move(written)
    if move.verb is Verb.PLAY:
        return play_label(play_of(move.faces))
    return _("Pass") if move.verb is Verb.PASS else payment_label(move)


def reason_text(reason: Reason) -> str:
    return _("It ends better across the ways that the cards could lie.")


def verdict_text(verdict: Verdict) -> str:
    """Why a mistake was one, or why a move stood out. Nothing for any other move."""
    reasons = [*verdict.flaws, *filter(None, [verdict.merit])]
    return sentences(*map(reason_text, reasons)) if reasons else ""
