"""A hint in words."""

from bot.text.cards import payment_label, play_label
from bot.text.locales import N_, _
from engine.moves import Verb
from engine.players.hints import Hint, Why

_REASONS = {
    Why.SPARE_CARDS: N_("Your hand should miss them least."),
    Why.PURGES: N_("Losing these ranks should suit you more than the others."),
    Why.AVOIDS_FOUL: N_("Any answer leads to a forbidden finish."),
    Why.NO_ANSWER: N_("Nothing that you hold goes on this pile."),
    Why.KEEPS_GROUPS: N_("Any answer would break up cards that go better together."),
    Why.SAVES_CARDS: N_("You can answer, but this keeps those cards for later."),
    Why.GOES_OUT: N_("It empties your hand."),
    Why.FINISH_NEXT: N_("It clears the pile, and then you can lead all that you have left."),
    Why.CLEARS: N_("It clears the pile, so you lead next."),
    Why.UNBEATABLE: N_("No card that is still out can beat it."),
    Why.REVOLUTION: N_("It turns the order over for the cards that you have left."),
    Why.LOCKS: N_("It locks the suits, so fewer cards can answer."),
    Why.WEAKEST: N_("It gets rid of the weakest cards that you can play."),
    Why.WHOLE_GROUP: N_("It leaves you one play fewer to make."),
    Why.SHEDS: N_("It puts you on top of the pile, though it splits your cards."),
}


def hint_text(hint: Hint) -> str:
    if hint.play:
        move = _("Play {cards}").format(cards=play_label(hint.play))
    elif hint.move.verb is Verb.PASS:
        move = _("Pass")
    else:
        move = payment_label(hint.move)
    return _("💡 **{move}.** {reason}").format(move=move, reason=_(_REASONS[hint.why]))
