"""Compare answers to records, in which the order of cards and of legal moves is free."""

from functools import cache


@cache
def identity(move):
    """One value for all spellings of a move: its cards, and the ranks they count as."""
    if move in ("", "pass"):
        return move
    parts = [word.partition("=") for word in move.split()]
    ranks = [(role or card).rstrip("CDHS") for card, _, role in parts]
    return tuple(sorted(card for card, _, _ in parts)), tuple(sorted(ranks))


def comparable(answer):
    plain = dict(answer)
    if "pile" in answer:
        plain["pile"] = identity(answer["pile"])
    if "hands" in answer:
        plain["hands"] = [sorted(hand.split()) for hand in answer["hands"]]
    if "legal" in answer:
        plain["legal"] = set(map(identity, answer["legal"]))
    return plain
