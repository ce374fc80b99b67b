"""This module puts the coach's reasons for a verdict or a hint into words."""

from collections.abc import Callable, Mapping, Sequence

from bot.text.cards import (
    card_label,
    cards_label,
    payment_label,
    play_label,
    rank_plural,
    ranks_label,
    with_ranks,
)
from bot.text.locales import N_, _, ngettext, pgettext
from bot.text.phrases import any_of, sentences
from engine.cards import Card, rank_of
from engine.coach.advice import Advice
from engine.coach.reasons import Basis, Fact, Reason
from engine.coach.reviews import Verdict
from engine.moves import Verb, parse_move
from engine.plays import play_of

# {move} is the sentence's subject: "It", "9♥ 9♠", "Passing" or "Giving 3♣".
# In a reason against a move, {better} is the better move.
# {cards} and {last} are the first and the last cards named, and {group} is "pair of 9s" or "run 4♠ 5♠ 6♠".
TEXTS: Mapping[Fact, str] = {
    Fact.GOES_OUT: N_("{move} empties your hand."),
    Fact.SHEDS_THE_REST: N_("{move} lets you get rid of {cards} too, and go out."),
    Fact.FINISH_NEXT: N_("{move} is sure to win the pile, and then you go out with {cards}."),
    Fact.WAY_OUT: N_("{move} starts a finish that nobody can stop: {plays}."),
    Fact.ONE_PLAY_LEFT: N_("{move} leaves only {cards}, one play from going out."),
    Fact.SHEDS_FOUL: N_("{move} gets rid of a play that you may not go out on."),
    Fact.REVOLUTION: N_("{move} turns the order over, which helps {number} of your {total} other cards."),
    Fact.WINS_LEAD_FOR: N_("{move} is sure to win the pile, and then you can lead your {cards}."),
    Fact.CLEARS: N_("{move} clears the pile, so you lead next."),
    Fact.UNBEATABLE: N_("{move} cannot be beaten by anyone, so you will lead next."),
    Fact.LOCKS_FOR_WINNER: N_("{move} locks the pile, and under that lock nobody can beat your {cards}."),
    Fact.LOCKS: N_("{move} locks the pile, which narrows the answers to it."),
    Fact.FEW_CARDS_ANSWER: N_("{move} may win the pile: only {any_card} can answer it."),
    Fact.FEW_RANKS_ANSWER: N_("{move} may win the pile: only {any_rank} can answer it."),
    Fact.OUTRANKS: N_("{move} may win the pile: only {number} of the {total} cards still out answer it."),
    Fact.MANY_CARDS: N_("{move} gets rid of {number} cards in one turn."),
    Fact.KEEPS_WINNER: N_("{move} keeps your unbeatable {cards} to win back the lead."),
    Fact.KEEPS_HIGHER: N_("{move} keeps your {cards} to play over an answer."),
    Fact.SPARES_GROUP: N_("{move} keeps your {group} together. Going lower would split your cards."),
    Fact.CHEAPEST: N_("{move} is your cheapest answer, and keeps your {cards} for later."),
    Fact.WHOLE_GROUP: N_("{move} gets rid of all your {any_rank} at once."),
    Fact.NO_ANSWER: N_("Nothing that you hold goes on this pile."),
    Fact.TAKES_LEAD: N_("{move} clears the pile and gives you the lead, at no cost."),
    Fact.AVOIDS_FOUL: N_("Any answer leads to a forbidden finish."),
    Fact.SAVES_WILD: N_("{move} saves your {cards} for when you need it more."),
    Fact.KEEPS_GROUP: N_("{move} keeps your {group} together."),
    Fact.KEEPS_GROUP_AND_CARDS: N_("{move} keeps your {group} together, and saves your {last}."),
    Fact.SAVES_WINNER: N_("{move} saves your {cards}, a sure way to win the lead when you need it."),
    Fact.SAVES_STRONGEST: N_("{move} saves your {cards}, the best that you have left."),
    Fact.SAVES_CARDS: N_("{move} keeps your {cards} for a later pile."),
    Fact.PURGES_STRONGER: N_("{move} takes out {cards}, stronger than anything that you keep."),
    Fact.PURGES_OWN: N_("{move} gets rid of your {cards} without taking a turn."),
    Fact.KEEPS_INSTEAD: N_("{move} keeps your {cards}, which you will need more than your {last}."),
    Fact.FOULS: N_("{move} is a forbidden finish, which takes the worst free place."),
    Fact.LEAVES_FOUL: N_("{move} leaves only {cards}, which you may not go out on."),
    Fact.BAD_REVOLUTION: N_("{move} turns the order over, which hurts {number} of your {total} other cards."),
    Fact.SPLITS: N_("{move} breaks up your {group}, which could have gone in one turn."),
    Fact.SPLITS_LAST_WINNER: N_("{move} breaks up your {group}, and leaves no sure way to win the lead."),
    Fact.SPENDS_LAST_WINNER: N_(
        "{move} uses up your last sure way to win the lead. Save that for your finish."
    ),
    Fact.SPENDS_WILD: N_(
        "Save your {cards} until winning the lead lets you go out, or stops a rival who is about to."
    ),
    Fact.SPENDS_POWER: N_(
        "In these rules {any_rank} go on a pile of any rank, so save yours for one that matters."
    ),
    Fact.OVERPAYS: N_(
        "{move} is more than this pile needs. Answer cheaply, and keep the stronger for later."
    ),
    Fact.GIVES_STRONGER: N_("Keep your {cards}, and give your rival something weaker."),
    Fact.DISCARDS_STRONGER: N_("Keep your {cards}, and discard something weaker."),
    Fact.LOCKS_SELF_OUT: N_("{move} locks the pile, and you hold nothing to follow it under that lock."),
    Fact.EASILY_ANSWERED: N_(
        "{move} is unlikely to win the pile: {number} of the {total} cards still out go on it."
    ),
    Fact.EASIER_OUT: N_(
        "A rival has one card left, so block them: {number} of the cards still out go on {move}, "
        "and only {total} on {better}."
    ),
    Fact.EASIER_TO_ANSWER: N_(
        "{better} makes the others pay more: {total} of the cards still out can go on it, "
        "against {number} on {move}."
    ),
    Fact.NO_FOLLOW_UP: N_(
        "If {move} is beaten, you have no reply. After {better}, your {cards} can fight for the pile."
    ),
    Fact.LEAVES_LOOSE: N_("{move} can wait. Use the lead to get rid of your loose {cards} first."),
    Fact.SHEDS_FEWER: N_("{better} uses the lead to get rid of {total} cards, and {move} only {number}."),
    Fact.STRANDS: N_("{move} leaves you stuck with {cards}, too low to beat any card still out."),
    Fact.LEAVES_WEAKEST: N_("{move} leaves you with your weak {cards}. Get rid of weak cards while you can."),
    Fact.MORE_PLAYS: N_("{move} leaves a hand that takes {number} turns to play, when {total} would do."),
    Fact.SITS_OUT: N_("Passing puts you out until the pile clears."),
    Fact.MISSES_CHANCE: N_("Passing misses a cheap chance to get rid of your {cards}."),
}

COUNTED_TEXTS: Mapping[Fact, Callable[[int], str]] = {
    Fact.SHEDS_MORE: lambda number: ngettext(
        "{move} lets you get rid of {number} more card.",
        "{move} lets you get rid of {number} more cards.",
        number,
    ),
    Fact.SHUTS_OUT: lambda number: ngettext(
        "{move} shuts out a rival who is down to {number} card.",
        "{move} shuts out a rival who is down to {number} cards.",
        number,
    ),
    Fact.BLOCKS: lambda number: ngettext(
        "{move} is your highest block against a rival who is down to {number} card.",
        "{move} is your highest block against a rival who is down to {number} cards.",
        number,
    ),
    Fact.SKIPS: lambda number: ngettext(
        "{move} skips {number} player.", "{move} skips {number} players.", number
    ),
    Fact.BEATS_NOTHING: lambda number: ngettext(
        "{move} beats no card still out, so a lead is your chance to get rid of it.",
        "{move} beats no card still out, so a lead is your chance to get rid of them.",
        number,
    ),
    Fact.WEAKEST: lambda number: ngettext(
        "{move} gets rid of your weakest card.", "{move} gets rid of your {number} weakest cards.", number
    ),
    Fact.LONE_CARDS: lambda number: ngettext(
        "{move} gets rid of a loose card, and breaks nothing up.",
        "{move} gets rid of loose cards, and breaks nothing up.",
        number,
    ),
    Fact.ONLY_ANSWER: lambda number: ngettext(
        "{move} is your only answer, and gets you down to {number} card.",
        "{move} is your only answer, and gets you down to {number} cards.",
        number,
    ),
    Fact.PLAYS_LEFT: lambda number: ngettext(
        "{move} leaves a hand that you can empty in {number} play.",
        "{move} leaves a hand that you can empty in {number} plays.",
        number,
    ),
    Fact.WOULD_BE_ANSWERED: lambda number: ngettext(
        "{move} saves your {cards}, which could be wasted: {number} card still out answers it.",
        "{move} saves your {cards}, which could be wasted: {number} cards still out answer it.",
        number,
    ),
    Fact.PURGES_OTHERS: lambda number: ngettext(
        "{move} leaves your hand whole, and takes up to {number} card from the others.",
        "{move} leaves your hand whole, and takes up to {number} cards from the others.",
        number,
    ),
    Fact.LETS_OUT: lambda number: ngettext(
        "A rival is down to {number} card, and could go out on {move}.",
        "A rival is down to {number} cards, and could go out on {move}.",
        number,
    ),
    Fact.SPENDS_WINNER: lambda number: ngettext(
        "{move} spends a sure way to win the lead too soon, with {number} card still to play.",
        "{move} spends a sure way to win the lead too soon, with {number} cards still to play.",
        number,
    ),
    Fact.SPENDS_STRONGEST: lambda number: ngettext(
        "Save your {cards}, the best that you hold, to win a lead for the {number} card left.",
        "Save your {cards}, the best that you hold, to win a lead for your {number} weaker cards.",
        number,
    ),
    Fact.LEAVES_PILE: lambda number: ngettext(
        "Passing leaves the pile with a rival who is down to {number} card.",
        "Passing leaves the pile with a rival who is down to {number} cards.",
        number,
    ),
}

BASES: Mapping[Basis, str] = {
    Basis.CLEARS: N_("It clears the pile at once."),
    Basis.SUIT_LOCK: N_("That is because the suit is then locked."),
    Basis.LOCK: N_("That is because the pile is then locked."),
    Basis.TURNS_ORDER: N_("That is because it turns the order over."),
    Basis.SHORT_HANDS: N_("No rival has enough cards to answer it."),
    Basis.BETTER_CARDS_GONE: N_("Nothing that beats it is still out."),
}


def move_label(written: str) -> str:
    """Turn a move from a record into its button's label, such as "9♥ 9♠", "Pass" or "Give 3♣"."""
    move = parse_move(written)
    if move.verb is Verb.PLAY:
        return play_label(play_of(move.faces))
    return _("Pass") if move.verb is Verb.PASS else payment_label(move)


def reason_text(reason: Reason, move: str = "", better: str = "") -> str:
    """Write one of the coach's reasons as a sentence, followed by what it rests on if that is not plain.

    It names `move`, which is in record form, or says "It" if no move is given.
    """
    counted = COUNTED_TEXTS.get(reason.fact)
    told = counted(reason.number) if counted else _(TEXTS[reason.fact])
    groups = reason.groups
    cards = groups[0]
    told = told.format(
        better=better and _subject(better),
        move=_subject(move) if move else pgettext("a move", "It"),
        cards=cards_label(cards),
        last=cards_label(groups[-1]),
        plays=" → ".join(map(cards_label, groups)),
        group=cards and _group_name(cards),
        any_card=cards and any_of(map(card_label, cards)),
        any_rank=cards and any_of(rank_plural(rank_of(card)) for card in cards),
        number=reason.number,
        total=reason.total,
    )
    return sentences(told, _(BASES[reason.basis])) if reason.basis else told


def verdict_text(verdict: Verdict) -> str:
    """Give the one reason why a move was a mistake or stood out, or "" for an ordinary move."""
    reason = verdict.reason
    if reason is None:
        return ""
    return reason_text(reason, verdict.worse if reason in verdict.flaws else verdict.best, verdict.best)


def _subject(written: str) -> str:
    move = parse_move(written)
    cards = [face.card for face in move.faces]
    match move.verb:
        case Verb.PLAY:
            return move_label(written)
        case Verb.PASS:
            # Translators: this and the next three are the {move} that opens a sentence, as do cards and "It".
            return _("Passing")
        case Verb.GIVE:
            return _("Giving {cards}").format(cards=cards_label(cards))
        case Verb.DISCARD:
            return _("Discarding {cards}").format(cards=cards_label(cards))
        case Verb.NAME:
            return _("Naming {ranks}").format(ranks=ranks_label(cards))


def _group_name(cards: Sequence[Card]) -> str:
    """Name a set or a run so that it can follow the word "your", as in "your pair of 9s"."""
    if len(set(map(rank_of, cards))) > 1:
        # Translators: each "your group" is a {group}. If "your" must agree with it, put "your" here instead.
        return pgettext("your group", "run {cards}").format(cards=cards_label(cards))
    names = {
        2: pgettext("your group", "pair of {ranks}"),
        3: pgettext("your group", "three {ranks}"),
        4: pgettext("your group", "four {ranks}"),
    }
    return with_ranks(names.get(len(cards), pgettext("your group", "{ranks}")), rank_of(cards[0]))


def hint_text(hint: Advice) -> str:
    move = _("Play {cards}").format(cards=play_label(hint.play)) if hint.play else move_label(str(hint.move))
    return _("💡 **{move}.** {reason}").format(move=move, reason=reason_text(hint.reason))
