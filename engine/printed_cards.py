"""`Cards` is a hand as the library shows it.

It is kept apart from `engine.cards`, because mypyc cannot compile a subclass of `int`.
"""

from collections.abc import Iterator

from engine.cards import CARD_NAMES, Hand, cards_in, copies, holds, parse_card, size


class Cards(int):
    """This is a hand, or any other group of cards, that prints as cards, such as `3C 10H JK`.

    `len`, `in` and iteration go by the cards' names, threes first and jokers last. It is also a `Hand`, so
    the engine computes with it as a plain integer.
    """

    __slots__ = ()

    def __len__(self) -> int:
        return size(self)

    def __iter__(self) -> Iterator[str]:
        return (CARD_NAMES[card] for card in cards_in(self))

    def __contains__(self, name: str) -> bool:
        return copies(self, parse_card(name)) > 0

    def without(self, cards: Hand) -> "Cards":
        """Return what is left when `cards` are taken away. It raises `ValueError` if any is not here."""
        if not holds(self, cards_in(cards)):
            raise ValueError("those cards are not all held")
        return Cards(self - cards)

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"<Cards {self}>"
