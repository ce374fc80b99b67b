"""This module encodes cards and moves with one letter a card, so that they fit in a `custom_id`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_letters

from engine.cards import Card
from engine.moves import Move, Verb
from engine.plays import Face

_LETTERS = ascii_letters + "_"
_VERBS = {Verb.PLAY: "+", Verb.PASS: "-", Verb.GIVE: ">", Verb.DISCARD: "<", Verb.NAME: "?"}
_FACE = re.compile(r"([A-Za-z_])(?:(\d\d)([0-3])?)?")


def cards_code(cards: Iterable[Card]) -> str:
    return "".join(_LETTERS[card] for card in cards)


def read_cards_code(code: str) -> list[Card]:
    return [_LETTERS.index(letter) for letter in code]


@lru_cache(maxsize=4096)
def move_code(move: Move) -> str:
    return _VERBS[move.verb] + "".join(
        _LETTERS[card] + ("" if rank is None else f"{rank:02}") + ("" if suit is None else str(suit))
        for card, rank, suit in move.faces
    )


@lru_cache(maxsize=4096)
def read_move_code(code: str) -> Move:
    verb = list(_VERBS)[list(_VERBS.values()).index(code[:1])]
    faces = (
        Face(_LETTERS.index(card), int(rank) if rank else None, int(suit) if suit else None)
        for card, rank, suit in _FACE.findall(code)
    )
    return Move(verb, tuple(faces))
