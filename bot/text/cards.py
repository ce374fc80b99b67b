"""This module writes cards and plays as labels, such as "9♥ 9♠", and as phrases, such as "a pair of 9s"."""

from collections.abc import Iterable

from bot.text.card_words import own_letters
from bot.text.locales import N_, _, cached_by_language, ngettext, spoken
from engine.cards import JOKER, JOKER_RANK, RANK_NAMES, Card, Rank, rank_of, suit_of
from engine.moves import Move, Verb
from engine.plays import Face, Play, suits_in

SUIT_SIGNS = "♣♦♥♠"
JOKER_SIGN = "🃏"
_LONGEST_SPELT_OUT = 7

# Translators: a rank in the plural, as in "a pair of jacks".
_PLURALS = {"J": N_("jacks"), "Q": N_("queens"), "K": N_("kings"), "A": N_("aces"), "JK": N_("jokers")}
# Translators: a rank, with no article. Word sentences that take a {rank} so as not to need its gender.
_SINGULARS = {"J": N_("jack"), "Q": N_("queen"), "K": N_("king"), "A": N_("ace"), "JK": N_("joker")}
# Translators: the {play} in "That is {play}".
_SINGLES = {
    "J": N_("a single jack"),
    "Q": N_("a single queen"),
    "K": N_("a single king"),
    "A": N_("a single ace"),
    "JK": N_("a single joker"),
}
# Translators: {rank} is a number from 2 to 10.
_SINGLE_NUMBER = N_("a single {rank}")


def lettered(name: str) -> str:
    """Translate a rank letter such as `Q` into the letter that the reader's own cards print."""
    return own_letters().get(name, name)


def card_label(card: Card) -> str:
    return JOKER_SIGN if card == JOKER else lettered(RANK_NAMES[rank_of(card)]) + SUIT_SIGNS[suit_of(card)]


def cards_label(cards: Iterable[Card]) -> str:
    return " ".join(map(card_label, cards))


def meaning(face: Face) -> str:
    """Return the suffix that says what a wild card stands in for, such as `=9`. A natural card has none."""
    if face.as_rank is None:
        return ""
    return f"={lettered(RANK_NAMES[face.as_rank])}{'' if face.as_suit is None else SUIT_SIGNS[face.as_suit]}"


@cached_by_language
def play_label(play: Play) -> str:
    """Return a label for a play that is short enough for a button."""
    if play.size <= _LONGEST_SPELT_OUT:
        return " ".join(card_label(face.card) + meaning(face) for face in play.faces)
    # Translators: wild cards, which stand in for others.
    wilds = ngettext("{count} wild", "{count} wilds", play.stand_ins).format(count=play.stand_ins)
    name = play_name(play)
    return _("{play} ({wilds})").format(play=name, wilds=wilds) if play.stand_ins else name


def suits_label(suits: int) -> str:
    signs = [SUIT_SIGNS[suit] for suit in suits_in(suits)]
    return signs[0] if len(set(signs)) == 1 and len(signs) > 2 else "".join(signs)


def rank_label(rank: Rank) -> str:
    return JOKER_SIGN if rank == JOKER_RANK else lettered(RANK_NAMES[rank])


def ranks_label(cards: Iterable[Card]) -> str:
    """Return a label that lists the ranks of these cards, without their suits."""
    return " ".join(rank_label(rank_of(card)) for card in cards)


def rank_name(rank: Rank) -> str:
    name = RANK_NAMES[rank]
    return _(_SINGULARS[name]) if name in _SINGULARS else name


def rank_plural(rank: Rank) -> str:
    name = RANK_NAMES[rank]
    # Translators: a number rank in the plural, as in "a pair of 9s". It may be the bare number.
    return _(_PLURALS[name]) if name in _PLURALS else _("{rank}s").format(rank=name)


def with_ranks(phrase: str, rank: Rank, **others: object) -> str:
    """Fill in `{ranks}` in a phrase with the plural of a rank. In French, "de as" is shortened to "d’as"."""
    told = phrase.format(ranks=rank_plural(rank), **others)
    return told.replace(" de as", " d’as") if spoken() == "fr" else told


def play_name(play: Play) -> str:
    """Return the name of a play, such as "a pair of 9s" or "a single king"."""
    if play.is_run:
        low, high = (lettered(RANK_NAMES[rank]) for rank in play.weakest)
        return _("a run of {low} to {high} in {suit}").format(
            low=low, high=high, suit=suits_label(play.suits)
        )
    rank = play.ranks[0]
    if play.size == 1:
        return _(_SINGLES.get(RANK_NAMES[rank], _SINGLE_NUMBER)).format(rank=rank_name(rank))
    names = {2: _("a pair of {ranks}"), 3: _("three {ranks}"), 4: _("four {ranks}")}
    return with_ranks(names.get(play.size, _("a set of {count} {ranks}")), rank, count=play.size)


def shape_name(play: Play) -> str:
    """Return the name of a play's shape without its rank, such as "a pair" or "a run of 3"."""
    if play.is_run:
        # Translators: this and the next three are the {shape} in "you need {shape}". {count} is of cards.
        return _("a run of {count}").format(count=play.size)
    names = {1: _("a single card"), 2: _("a pair")}
    return names.get(play.size, _("{count} of a kind")).format(count=play.size)


def rank_count(count: int) -> str:
    return ngettext("{count} rank", "{count} ranks", count).format(count=count)


def payment_label(move: Move) -> str:
    """Return the label of a move that gives, discards or names cards, such as "Give 3♣ 4♦" or "Name 5 K"."""
    cards = [face.card for face in move.faces]
    if move.verb is Verb.NAME:
        # Translators: a button that chooses ranks for all to discard, such as "Name 5 K".
        return _("Name {ranks}").format(ranks=ranks_label(cards))
    told = _("Give {cards}") if move.verb is Verb.GIVE else _("Discard {cards}")
    return told.format(cards=cards_label(cards))


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)
