"""What is good about a move. Every reason is true of its position, and the most telling comes first."""

from collections.abc import Iterator, Sequence

from engine.cards import ONE, card_of, cards_in, holds, mask_of, rank_of, size, whole_ranks
from engine.coach.prospects import Prospect
from engine.coach.reasons import Fact, Reason, about
from engine.events import Kind
from engine.moves import Verb
from engine.players.fouls import is_foul, leads_to_foul
from engine.plays import Play

NEARLY_OUT = 3
"""A hand of this many cards, or fewer."""
_FEW_CARDS, _FEW_RANKS, _MANY_CARDS = 3, 2, 3


def merits(move: Prospect) -> Iterator[Reason]:
    """There is always at least one."""
    if move.move.verb is Verb.PASS:
        yield from _of_passing(move)
    elif not move.left:
        yield Reason(Fact.GOES_OUT)
    elif move.play:
        yield from _of_finishing(move, move.play)
        yield from _of_taking_the_pile(move, move.play)
        yield from _of_shedding(move, move.play)
    else:
        yield from _of_paying(move)


def _of_finishing(move: Prospect, play: Play) -> Iterator[Reason]:
    if sum(debt.cards for debt in move.after.debts if debt.kind is not Kind.NAMED) == size(move.left):
        yield about(Fact.SHEDS_THE_REST, move.in_order(move.left))
    if way := move.way_out():
        yield about(Fact.WAY_OUT if way[1:] else Fact.FINISH_NEXT, *map(move.in_order, way))
    if size(move.left) <= NEARLY_OUT and is_foul(move.board, play) and not move.only_fouls_left:
        yield Reason(Fact.SHEDS_FOUL)


def _of_taking_the_pile(move: Prospect, play: Play) -> Iterator[Reason]:
    if move.flips:
        stronger, weaker = move.stronger_after_flip()
        if stronger > weaker:
            yield Reason(Fact.REVOLUTION, number=stronger, total=size(move.left))
    if owed := sum(debt.cards for debt in move.after.debts if debt.kind is not Kind.NAMED):
        yield Reason(Fact.SHEDS_MORE, number=owed)
    if move.wins:
        lowest = move.in_order(move.left)[0]
        if move.board.pile and move.strength(lowest) < len(move.rules.shapes.order) / 3:
            group = next((lead.gone for lead in move.groups if lead.gone & mask_of([lowest])), ONE[lowest])
            yield about(Fact.WINS_LEAD_FOR, move.in_order(group))
        yield Reason(Fact.CLEARS if move.clears else Fact.UNBEATABLE)
    elif move.stays:
        yield from _of_being_hard_to_answer(move, play)
    if skipped := move.seats_that(Kind.SKIPPED):
        yield Reason(Fact.SKIPS, number=len(skipped))


def _of_being_hard_to_answer(move: Prospect, play: Play) -> Iterator[Reason]:
    shortest, answers = move.shortest_to_answer, move.answers
    if 0 < shortest <= NEARLY_OUT and all(answer.size > shortest for answer in answers):
        yield Reason(Fact.SHUTS_OUT, number=shortest)
    if move.locks and (winner := move.winning_follow_up):
        yield about(Fact.LOCKS_FOR_WINNER, move.in_order(winner))
    cards, ranks = move.answering_cards, {answer.ranks[0] for answer in answers}
    if 0 < len(cards) <= min(_FEW_CARDS, size(move.unseen) / 3):
        yield about(Fact.FEW_CARDS_ANSWER, cards)
    elif len(ranks) <= _FEW_RANKS and not any(answer.is_run for answer in answers):
        named = [card_of(rank, 0) for rank in ranks]
        if size(move.unseen & whole_ranks(named)) <= size(move.unseen) / 3:
            yield about(Fact.FEW_RANKS_ANSWER, sorted(named, key=move.strength))
    if move.locks:
        yield Reason(Fact.LOCKS)
    strengths = [move.board.strength(other) for other in move.view.plays() if other.size == play.size]
    if shortest == play.size and min(strengths) < max(strengths) == move.board.strength(play):
        yield Reason(Fact.BLOCKS, number=shortest)


def _of_shedding(move: Prospect, play: Play) -> Iterator[Reason]:
    board, plays = move.board, list(move.view.plays())
    lower = [Prospect.of(move.view, other) for other in plays if board.strength(other) < board.strength(play)]
    if not move.after.debts and move.one_play_left:
        yield about(Fact.ONE_PLAY_LEFT, move.in_order(move.left))
    if play.size >= _MANY_CARDS and not move.split:
        yield Reason(Fact.MANY_CARDS, number=play.size)
    if board.pile:
        yield from _of_sparing(move, lower)
    if not board.pile and not play.is_run and all(map(move.beats_nothing, cards_in(move.gone))):
        yield Reason(Fact.BEATS_NOTHING, number=play.size)
    if play.size == 1 and move.stays and 0 < len(move.answering_cards) <= size(move.unseen) / 4:
        yield Reason(Fact.OUTRANKS, number=len(move.answering_cards), total=size(move.unseen))
    if board.pile and play.size == 1 and _is_weakest(move) and not move.split:
        yield Reason(Fact.WEAKEST, number=1)
    higher = [up.gone for up in move.follow_ups if not up.split] if move.stays and not move.split else []
    if board.pile and not lower and higher:
        yield about(Fact.CHEAPEST, move.in_order(higher[-1]))
    if board.pile and _stand_alone(move):
        yield Reason(Fact.LONE_CARDS, number=1)
    if move.stays and not move.after.locks and (winner := move.winning_follow_up):
        yield about(Fact.KEEPS_WINNER, move.in_order(winner))
    if not board.pile and _is_weakest(move) and not move.split:
        yield Reason(Fact.WEAKEST, number=play.size)
    if not board.pile and _stand_alone(move):
        yield Reason(Fact.LONE_CARDS, number=1)
    if higher:
        yield about(Fact.KEEPS_HIGHER, move.in_order(higher[-1]))
    if board.pile and len(plays) == 1:
        yield Reason(Fact.ONLY_ANSWER, number=size(move.left))
    yield from _of_tidying(move)


def _of_sparing(move: Prospect, lower: Sequence[Prospect]) -> Iterator[Reason]:
    spared = lower[0].split if lower and not move.split and all(other.split for other in lower) else 0
    if spared and holds(move.left, cards_in(spared)):
        yield about(Fact.SPARES_GROUP, move.in_order(spared))


def _of_tidying(move: Prospect) -> Iterator[Reason]:
    gone = move.in_order(move.gone)
    if len(gone) > 1 and len(set(map(rank_of, gone))) == 1 and not move.left & whole_ranks(gone):
        yield about(Fact.WHOLE_GROUP, gone)
    yield Reason(Fact.PLAYS_LEFT, number=move.plays_left)


def _is_weakest(move: Prospect) -> bool:
    """Whether every card that goes is weaker than every card that stays, and is no strong card itself."""
    top = max(map(move.strength, cards_in(move.gone)), default=len(move.rules.shapes.order))
    low = top < 2 * len(move.rules.shapes.order) / 3 and move.board.reversed == move.after.revolution
    return low and not move.gone & move.rules.trumps and top < min(map(move.strength, cards_in(move.left)))


def _stand_alone(move: Prospect) -> bool:
    """Whether the cards that go make no set or run, with each other or any others, but for wild cards."""
    shapes = move.rules.shapes
    cards, naturals = mask_of(cards_in(move.gone)), move.view.hand & ~shapes.wilds
    groups = (play for play in shapes.leads(naturals, False) if play.size > 1)
    return not cards & shapes.wilds and not any(play.cards & cards for play in groups)


def _of_passing(move: Prospect) -> Iterator[Reason]:
    view, board = move.view, move.board
    answers = [Prospect.of(view, play) for play in sorted(view.plays(), key=board.strength)]
    if not answers:
        yield Reason(Fact.NO_ANSWER)
        return
    if move.clears:
        yield Reason(Fact.TAKES_LEAD)
    if all(answer.play and leads_to_foul(board, view.hand, answer.play) for answer in answers):
        yield Reason(Fact.AVOIDS_FOUL)
    if all(answer.wilds for answer in answers):
        yield about(Fact.SAVES_WILD, answers[0].wilds)
    natural = [answer for answer in answers if not answer.wilds]
    if natural and all(answer.split or answer.wilds for answer in answers):
        yield about(Fact.KEEPS_GROUP, move.in_order(natural[0].split))
    cheapest = next((answer for answer in natural if not answer.split), (natural or answers)[0])
    kept = move.in_order(cheapest.gone)
    if any(lead.gone == cheapest.gone and lead.wins for lead in move.leads):
        yield about(Fact.SAVES_WINNER, kept)
    if natural and not cheapest.split and natural[0].split:
        yield about(Fact.KEEPS_GROUP_AND_CARDS, move.in_order(natural[0].split), kept)
    if cheapest.spends_strongest:
        yield about(Fact.SAVES_STRONGEST, kept, number=len(kept))
    if cheapest.stays and len(kept) == 1 and not cheapest.split and cheapest.answering_cards:
        yield about(Fact.WOULD_BE_ANSWERED, kept, number=len(cheapest.answering_cards))
    yield about(Fact.SAVES_CARDS, kept)


def _of_paying(move: Prospect) -> Iterator[Reason]:
    gone = move.in_order(move.gone)
    if move.one_play_left:
        yield about(Fact.ONE_PLAY_LEFT, move.in_order(move.left))
    if move.move.verb is Verb.NAME:
        theirs = move.in_order(move.unseen - move.still_out)
        best = max(map(move.strength, cards_in(move.left)))
        if stronger := [card for card in theirs if move.strength(card) > best]:
            yield about(Fact.PURGES_STRONGER, stronger)
        yield about(Fact.PURGES_OWN, gone) if gone else Reason(Fact.PURGES_OTHERS, number=len(theirs))
        return
    if _is_weakest(move) and not move.split:
        yield Reason(Fact.WEAKEST, number=len(gone))
    lower = [card for card in move.in_order(move.left) if move.strength(card) < move.strength(gone[-1])]
    yield from _of_sparing(move, [Prospect(move.view, move.view.payment([card])) for card in lower])
    if _stand_alone(move):
        yield Reason(Fact.LONE_CARDS, number=len(gone))
    yield from _of_tidying(move)
