"""These rules narrow the answers to a pile until it clears."""

from functools import lru_cache

from engine.plays import Play
from engine.position import Lock, Position
from engine.rules.deal_and_match import ANY_WILD
from engine.rules.rule import Group, Rule


def _shows_every_suit(position: Position, play: Play) -> bool:
    """Say whether every card in a play has a definite suit, so that the play can start a lock."""
    if play.jokers_alone:
        return False
    if not play.stand_ins:
        return True
    named = play.is_run or all(face.as_rank is None or face.as_suit is not None for face in play.faces)
    return named and position.rules.options.wilds_start_lock


def _keeps_suits(position: Position, play: Play, suits: int) -> bool:
    return play.fits_suits(suits)


@lru_cache(maxsize=128)
def _lock_on(suits: int) -> Lock:
    return Lock("suit_lock", _keeps_suits, suits)


def _suit_lock(position: Position, play: Play) -> Lock | None:
    beaten = position.beaten
    if beaten is None or play.suits != beaten.suits:
        return None
    if _shows_every_suit(position, play) and _shows_every_suit(position, beaten):
        return _lock_on(play.suits)
    return None


def _one_step(position: Position, play: Play, below: Play | None) -> bool:
    """Say whether a play is exactly one rank stronger than the play below it."""
    if below is None or play.size != below.size:
        return False
    return position.strength(play) - position.strength(below) == 1


def _keeps_step(position: Position, play: Play, _: int) -> bool:
    return play.jokers_alone or _one_step(position, play, position.pile)


def _number_lock(position: Position, play: Play) -> Lock | None:
    starts = not play.jokers_alone and _one_step(position, play, position.beaten)
    return Lock("number_lock", _keeps_step) if starts else None


def _keeps_both(position: Position, play: Play, suits: int) -> bool:
    return _keeps_suits(position, play, suits) and _keeps_step(position, play, suits)


def _strict_lock(position: Position, play: Play) -> Lock | None:
    starts = _suit_lock(position, play) and _number_lock(position, play)
    return Lock("strict_lock", _keeps_both, play.suits) if starts else None


SUIT_LOCK = Rule(key="suit_lock", group=Group.LOCKS, suits_matter=True, lock=_suit_lock)
WILDS_START_LOCK = Rule(
    key="wilds_start_lock", group=Group.LOCKS, needs=(("suit_lock", "strict_lock"), ANY_WILD)
)
NUMBER_LOCK = Rule(key="number_lock", group=Group.LOCKS, lock=_number_lock)
STRICT_LOCK = Rule(key="strict_lock", group=Group.LOCKS, suits_matter=True, lock=_strict_lock)
