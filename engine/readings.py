"""What a group of cards could be read as, found directly and never by listing a hand's plays."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.cards import JOKER, JOKER_RANK, SUITS, Rank, Suit, card_of, rank_of, suit_of
from engine.plays import QUAD, SHORTEST_RUN, Face, Play, play_of, suits_in
from engine.shapes import Shapes


def readings(shapes: Shapes, faces: Sequence[Face]) -> list[Play]:
    """Every set or run that uses all the cards and agrees with what they are said to stand for."""
    for face in faces:
        if face.as_rank is not None and (face.as_rank == JOKER_RANK or not shapes.is_wild(face.card)):
            return []
        if face.as_suit is not None and not shapes.named_suits:
            return []
    found = [_as_set(shapes, faces, rank) for rank in sorted({rank_of(face.card) for face in faces})]
    if shapes.runs and len(faces) >= SHORTEST_RUN:
        for suit in sorted({suit_of(face.card) for face in faces if face.card != JOKER}):
            starts = range(len(shapes.order) + 1 - len(faces))
            windows = (shapes.order[start : start + len(faces)] for start in starts)
            found += [_as_run(shapes, faces, ranks, suit) for ranks in windows]
    return [play for play in found if play]


def plainest(plays: Sequence[Play], written: Sequence[Face]) -> list[Play]:
    """The readings left once a wild written without `=` is taken as itself wherever it can be."""
    bare = {face for face in written if face.as_rank is None}
    naturals = [bare.intersection(play.faces) for play in plays]
    return [play for play, own in zip(plays, naturals, strict=True) if not any(own < n for n in naturals)]


def with_named_suits(shapes: Shapes, play: Play) -> Iterator[Play]:
    """The play once for each way that its stand-ins could all name suits, where the rules let them."""
    if shapes.named_suits and play.stand_ins and not play.is_run:
        naturals = [face for face in play.faces if face.as_rank is None]
        stand_ins = [face for face in play.faces if face.as_rank is not None]
        lacking = [suit for suit in SUITS if suit not in suits_in(play_of(naturals).suits)]
        for suits in combinations(lacking, len(stand_ins)):
            named = [face._replace(as_suit=suit) for face, suit in zip(stand_ins, suits, strict=True)]
            yield play_of(naturals + named)


def _as_set(shapes: Shapes, faces: Sequence[Face], rank: Rank) -> Play | None:
    if any(face.as_rank not in (None, rank) for face in faces):
        return None
    own = [face for face in faces if rank_of(face.card) == rank]
    others = [face for face in faces if rank_of(face.card) != rank]
    if others and (rank == JOKER_RANK or (len(faces) >= QUAD and not shapes.wilds_in_quads)):
        return None
    if not all(shapes.is_wild(face.card) for face in others):
        return None
    if any(face.as_suit not in (None, suit_of(face.card)) for face in own):
        return None
    named = [face.as_suit for face in others if face.as_suit is not None]
    if len(set(named) - {suit_of(face.card) for face in own}) < len(named):
        return None
    return play_of([Face(face.card) for face in own] + [face._replace(as_rank=rank) for face in others])


def _as_run(shapes: Shapes, faces: Sequence[Face], ranks: tuple[Rank, ...], suit: Suit) -> Play | None:
    placed: dict[Rank, Face] = {}
    loose = []
    # Cards with no choice of place go first, so that a bare wild never takes one of theirs.
    for face in sorted(faces, key=lambda face: face.as_rank is None and shapes.is_wild(face.card)):
        free = face.rank in ranks and face.rank not in placed and face.as_suit in (None, suit)
        if free and face.card == card_of(face.rank, suit):
            placed[face.rank] = Face(face.card)
        elif free and face.as_rank is not None:
            placed[face.rank] = Face(face.card, face.rank)
        elif face.as_rank is None and shapes.is_wild(face.card):
            loose.append(face.card)
        else:
            return None
    if all(face.as_rank is not None for face in placed.values()):
        return None
    loose.sort(reverse=True)
    return play_of(placed.get(rank) or Face(loose.pop(), rank) for rank in ranks)
