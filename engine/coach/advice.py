"""This module finds the reasons for and against a move, and chooses which of them to give.

`merits` and `drawbacks` yield only reasons that are true of the position, with the most important first.
`advise` picks one for a hint, and `compare` picks one for a mistake or for a move that stood out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.cards import (
    JOKER,
    ONE,
    Card,
    card_of,
    cards_in,
    hand_of,
    holds,
    mask_of,
    rank_of,
    size,
    whole_ranks,
)
from engine.coach.consequences import Consequences
from engine.coach.reasons import FINISHES, Fact, Reason, about, weightiest
from engine.events import Kind
from engine.moves import Move, Verb
from engine.players import Level
from engine.players.fouls import is_foul, leads_to_foul
from engine.players.levels import choose_at_once
from engine.players.planning import planner
from engine.plays import QUAD, Play
from engine.rules.privileges import social_rank
from engine.views import SeatView

NEARLY_OUT = 3
"""A hand is nearly out if it has this many cards or fewer."""
_FEW_CARDS, _FEW_RANKS, _MANY_CARDS = 3, 2, 3
_ABOUT_ANSWERS = {
    Fact.FINISH_NEXT, Fact.WINS_LEAD_FOR, Fact.UNBEATABLE, Fact.FEW_CARDS_ANSWER, Fact.FEW_RANKS_ANSWER,
    Fact.OUTRANKS,
}  # fmt: skip
"""These merits claim that a play has few answers or none, so they say what that rests on."""
_CLEARLY_STRONGER = 3
"""To part with a high card this many ranks above what would do is worse than to split a small set."""


def merits(move: Consequences) -> Iterator[Reason]:
    """Yield what is good about a move. There is always at least one reason."""
    for reason in _merits(move):
        yield replace(reason, basis=move.basis) if reason.fact in _ABOUT_ANSWERS else reason


def _merits(move: Consequences) -> Iterator[Reason]:
    if move.move.verb is Verb.PASS:
        yield from _merits_of_passing(move)
    elif not move.left:
        yield Reason(Fact.GOES_OUT)
    elif move.play:
        yield from _merits_of_finishing(move, move.play)
        yield from _merits_of_taking_the_pile(move, move.play)
        yield from _merits_of_shedding(move, move.play)
    else:
        yield from _merits_of_paying(move)


def _merits_of_finishing(move: Consequences, play: Play) -> Iterator[Reason]:
    if sum(debt.cards for debt in move.after.debts if debt.kind is not Kind.NAMED) == size(move.left):
        yield about(Fact.SHEDS_THE_REST, move.in_order(move.left))
    if way := move.way_out():
        yield about(Fact.WAY_OUT if way[1:] else Fact.FINISH_NEXT, *map(move.in_order, way))
    if size(move.left) <= NEARLY_OUT and is_foul(move.board, play) and not move.only_fouls_left:
        yield Reason(Fact.SHEDS_FOUL)


def _merits_of_taking_the_pile(move: Consequences, play: Play) -> Iterator[Reason]:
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
        yield from _merits_of_being_hard_to_answer(move, play)
    if skipped := move.seats_that(Kind.SKIPPED):
        yield Reason(Fact.SKIPS, number=len(skipped))


def _merits_of_being_hard_to_answer(move: Consequences, play: Play) -> Iterator[Reason]:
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


def _merits_of_shedding(move: Consequences, play: Play) -> Iterator[Reason]:
    board, plays = move.board, list(move.view.plays())
    lower = [
        Consequences.of(move.view, other) for other in plays if board.strength(other) < board.strength(play)
    ]
    if not move.after.debts and move.one_play_left:
        yield about(Fact.ONE_PLAY_LEFT, move.in_order(move.left))
    if play.size >= _MANY_CARDS and not move.split:
        yield Reason(Fact.MANY_CARDS, number=play.size)
    if board.pile:
        yield from _merits_of_sparing(move, lower)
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
    yield from _merits_of_tidying(move)


def _merits_of_sparing(move: Consequences, lower: Sequence[Consequences]) -> Iterator[Reason]:
    spared = lower[0].split if lower and not move.split and all(other.split for other in lower) else 0
    if spared and holds(move.left, cards_in(spared)):
        yield about(Fact.SPARES_GROUP, move.in_order(spared))


def _merits_of_tidying(move: Consequences) -> Iterator[Reason]:
    gone = move.in_order(move.gone)
    if len(gone) > 1 and len(set(map(rank_of, gone))) == 1 and not move.left & whole_ranks(gone):
        yield about(Fact.WHOLE_GROUP, gone)
    yield Reason(Fact.PLAYS_LEFT, number=move.plays_left)


def _is_weakest(move: Consequences) -> bool:
    """Say whether every card that goes is weak, and is weaker than every card that stays."""
    top = max(map(move.strength, cards_in(move.gone)), default=len(move.rules.shapes.order))
    low = top < 2 * len(move.rules.shapes.order) / 3 and move.board.reversed == move.after.revolution
    return low and not move.gone & move.rules.trumps and top < min(map(move.strength, cards_in(move.left)))


def _stand_alone(move: Consequences) -> bool:
    """Say whether the cards that go are part of no set or run in the hand, ignoring wild cards."""
    shapes = move.rules.shapes
    cards, naturals = mask_of(cards_in(move.gone)), move.view.hand & ~shapes.wilds
    groups = (play for play in shapes.leads(naturals, False) if play.size > 1)
    return not cards & shapes.wilds and not any(play.cards & cards for play in groups)


def _merits_of_passing(move: Consequences) -> Iterator[Reason]:
    view, board = move.view, move.board
    answers = [Consequences.of(view, play) for play in sorted(view.plays(), key=board.strength)]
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
    if natural and not cheapest.split and natural[0].split not in (0, cheapest.gone):
        yield about(Fact.KEEPS_GROUP_AND_CARDS, move.in_order(natural[0].split), kept)
    if cheapest.spends_strongest:
        yield about(Fact.SAVES_STRONGEST, kept, number=len(kept))
    if cheapest.stays and len(kept) == 1 and not cheapest.split and cheapest.answering_cards:
        yield about(Fact.WOULD_BE_ANSWERED, kept, number=len(cheapest.answering_cards))
    yield about(Fact.SAVES_CARDS, kept)


def _merits_of_paying(move: Consequences) -> Iterator[Reason]:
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
    yield from _merits_of_sparing(
        move, [Consequences(move.view, move.view.payment([card])) for card in lower]
    )
    if _stand_alone(move):
        yield Reason(Fact.LONE_CARDS, number=len(gone))
    yield from _merits_of_tidying(move)


def drawbacks(move: Consequences, better: Consequences) -> Iterator[Reason]:
    """Yield what is bad about a move and not about the better one. There may be nothing."""
    if move.fouls and not better.fouls:
        yield Reason(Fact.FOULS)
    elif move.move.verb is Verb.PASS:
        yield from _drawbacks_of_passing(move, better)
    elif move.left and better.left:
        yield from _drawbacks_of_danger(move, better)
        yield from _drawbacks_of_spending(move, better)
        yield from _drawbacks_of_paying(move, better)
        yield from _drawbacks_of_the_pile(move, better)
        yield from _drawbacks_of_what_is_left(move, better)


def _drawbacks_of_passing(move: Consequences, better: Consequences) -> Iterator[Reason]:
    seat, owner = move.view.seat, move.board.owner
    if owner != seat and 0 < move.view.public.counts[owner] <= NEARLY_OUT:
        yield Reason(Fact.LEAVES_PILE, number=move.view.public.counts[owner])
    if move.after.locked_out >> seat & 1:
        yield Reason(Fact.SITS_OUT)
    if not (better.wins or better.split or better.spends_strongest or better.wilds):
        yield about(Fact.MISSES_CHANCE, move.in_order(better.gone))


def _lets_out(move: Consequences) -> bool:
    shortest = move.shortest_to_answer
    return move.stays and shortest <= NEARLY_OUT and any(play.size == shortest for play in move.answers)


def _answers_to_each(move: Consequences, better: Consequences) -> tuple[int, int] | None:
    """Count the cards that answer each of two singles, if the better one has fewer."""
    if not all(each.stays and size(each.gone) == 1 for each in (move, better)):
        return None
    many, few = len(move.answering_cards), len(better.answering_cards)
    return (many, few) if many > few > 0 else None


def _drawbacks_of_danger(move: Consequences, better: Consequences) -> Iterator[Reason]:
    if not move.after.debts and move.only_fouls_left and not better.only_fouls_left:
        yield about(Fact.LEAVES_FOUL, move.in_order(move.left))
    if better.play and _lets_out(move) and not _lets_out(better):
        yield Reason(Fact.LETS_OUT, number=move.shortest_to_answer)
    counts = _answers_to_each(move, better) if move.shortest_to_answer == 1 else None
    if counts and counts[1] <= 3 / 4 * counts[0]:
        yield Reason(Fact.EASIER_OUT, number=counts[0], total=counts[1])
    if move.flips and not better.flips:
        stronger, weaker = move.stronger_after_flip()
        if weaker > stronger:
            yield Reason(Fact.BAD_REVOLUTION, number=weaker, total=size(move.left))


def _drawbacks_of_spending(move: Consequences, better: Consequences) -> Iterator[Reason]:
    spent = move.in_order(move.gone)
    kept = holds(better.left, spent)
    split = move.split if holds(better.left, cards_in(move.split)) or better.gone == move.split else 0
    # A lead that causes a debt might win, depending on the payment, so it counts as power.
    powerless = not move.winner and not any(lead.after.debts or lead.fouls for lead in move.leads)
    winner = better.winner if powerless and not (move.flips or better.flips) else None
    if move.wilds and not better.wilds:
        yield about(Fact.SPENDS_WILD, move.wilds)
    if winner and split and winner.gone == split:
        yield about(Fact.SPLITS_LAST_WINNER, move.in_order(split))
    elif winner and not holds(move.left, cards_in(winner.gone)):
        yield about(Fact.SPENDS_LAST_WINNER, move.in_order(winner.gone))
    wins_later = (lead.gone == move.gone and lead.wins for lead in better.leads)
    if kept and not (better.flips or better.wins) and any(wins_later):
        yield about(Fact.SPENDS_WINNER, spent, number=size(move.left))
    if kept and move.play and (powers := _with_a_power(move)) and not _with_a_power(better):
        yield about(Fact.SPENDS_POWER, powers)
    if split:
        yield about(Fact.SPLITS, move.in_order(split))
    if move.play and better.play and move.board.pile and better.play_strength < move.play_strength:
        yield about(Fact.OVERPAYS, spent)
    elif kept and move.spends_strongest:
        yield about(Fact.SPENDS_STRONGEST, spent, number=size(move.left))


def _with_a_power(move: Consequences) -> list[Card]:
    """List the cards that go if a rule lets each, even alone, be played on a pile of any rank."""
    plan = planner(move.rules)
    ranks = {rank for rank, count in plan.sweeps | plan.transparent if count == 1}
    if move.rules.options.social == "playable" and (social := social_rank(move.rules.seats)) is not None:
        ranks.add(social)
    return [card for card in move.in_order(move.gone) if rank_of(card) in ranks]


def _drawbacks_of_paying(move: Consequences, better: Consequences) -> Iterator[Reason]:
    if move.move.verb not in (Verb.GIVE, Verb.DISCARD):
        return
    # Cards that both moves part with explain nothing.
    ours, theirs = (
        move.in_order(hand_of((Counter(cards_in(one.gone)) - Counter(cards_in(other.gone))).elements()))
        for one, other in ((move, better), (better, move))
    )
    top = max(map(move.strength, theirs), default=0)
    if stronger := [card for card in ours if move.strength(card) > top]:
        best = move.strength(stronger[-1])
        is_dear = best >= max(top + _CLEARLY_STRONGER, len(move.rules.shapes.order) / 2)
        if not move.split or (is_dear and size(move.split) < QUAD):
            yield about(
                Fact.GIVES_STRONGER if move.move.verb is Verb.GIVE else Fact.DISCARDS_STRONGER, stronger
            )


def _drawbacks_of_the_pile(move: Consequences, better: Consequences) -> Iterator[Reason]:
    if move.stays and move.locks and not better.locks and not move.follow_ups:
        yield Reason(Fact.LOCKS_SELF_OUT)
    elif move.stays and move.answers and better.stays and not move.board.pile and not move.follow_ups:
        high = 2 * len(move.rules.shapes.order) / 3
        if ups := [up for up in better.follow_ups if not up.split and up.play_strength >= high]:
            yield about(Fact.NO_FOLLOW_UP, better.in_order(ups[-1].gone))
    answers = len(move.answering_cards) if move.stays and size(move.gone) == 1 else 0
    if counts := _answers_to_each(move, better):
        yield Reason(Fact.EASIER_TO_ANSWER, number=counts[0], total=counts[1], basis=better.basis)
    elif answers > size(move.unseen) / 4 and (better.wins or not better.play):
        yield Reason(Fact.EASILY_ANSWERED, number=answers, total=size(move.unseen))


def _drawbacks_of_what_is_left(move: Consequences, better: Consequences) -> Iterator[Reason]:
    if move.play and better.play and not move.board.pile:
        if size(move.gone) > size(better.gone) == 1 and _stand_alone(better) and not move.gone & better.gone:
            if not better.spends_strongest:
                yield about(Fact.LEAVES_LOOSE, cards_in(better.gone))
        elif size(better.gone) > size(move.gone) and not better.split:
            yield Reason(Fact.SHEDS_FEWER, number=size(move.gone), total=size(better.gone))
    if move.after.debts and move.play:
        return
    lowest = move.in_order(move.left)[0]
    weakest = move.in_order(move.left & whole_ranks([lowest]))
    passed_over = all(move.strength(card) > move.strength(lowest) for card in cards_in(move.gone))
    if passed_over and not better.left & whole_ranks([lowest]) and move.flips == better.flips:
        if all(map(move.beats_nothing, weakest)):
            yield about(Fact.STRANDS, weakest)
        elif move.strength(lowest) < len(move.rules.shapes.order) / 2:
            yield about(Fact.LEAVES_WEAKEST, weakest, number=len(weakest))
    # The plan keeps wild and privileged cards apart, so a hand with any may need fewer plays than it says.
    exact = (
        not move.view.hand & (move.rules.singled_out | mask_of([JOKER])) and not planner(move.rules).sweeps
    )
    if exact and move.plays_left > better.plays_left and not move.split:
        yield Reason(Fact.MORE_PLAYS, number=move.plays_left, total=better.plays_left)


_KEEPING = {
    Fact.KEEPS_WINNER, Fact.KEEPS_HIGHER, Fact.SPARES_GROUP, Fact.KEEPS_GROUP, Fact.KEEPS_GROUP_AND_CARDS,
    Fact.SAVES_WILD, Fact.SAVES_WINNER, Fact.SAVES_STRONGEST, Fact.WOULD_BE_ANSWERED, Fact.SAVES_CARDS,
}  # fmt: skip
"""These merits are about cards that are kept. They are left out if the other move keeps those cards too."""
_EMPTY = {Fact.PLAYS_LEFT, Fact.ONLY_ANSWER, Fact.LONE_CARDS, Fact.KEEPS_HIGHER, Fact.WHOLE_GROUP}
"""These merits will do for a hint, but are too slight to explain why one move beats another."""


class Advice(NamedTuple):
    """This is a hint, with a move and one reason for it."""

    move: Move
    reason: Reason
    play: Play | None = None


def advise(view: SeatView) -> Advice:
    """Return a hint for the seat to act. Its move is the policy's best, with no search."""
    move = Consequences(view, choose_at_once(Level.EXPERT, view))
    return Advice(move.move, next(merits(move)), move.play)


def compare(view: SeatView, better: Move, worse: Move) -> tuple[Reason | None, tuple[Reason, ...]]:
    """Find the one reason that best accounts for the gap between two moves.

    Return it as a verdict holds it: either a merit that only the better move has, or a flaw of the worse.
    """
    good, bad = Consequences(view, better), Consequences(view, worse)
    flaws = list(drawbacks(bad, good))
    shared = {reason.fact for reason in merits(bad)}
    if not (shared.isdisjoint(FINISHES) or bad.fouls):
        shared.update(FINISHES)
    if bad.wins:
        shared.update((Fact.CLEARS, Fact.UNBEATABLE))

    def tells_apart(merit: Reason) -> bool:
        kept_by_both = merit.fact in _KEEPING and holds(bad.left, merit.groups[0])
        return merit.fact not in shared | _EMPTY and not kept_by_both

    reason = weightiest([*flaws, *filter(tells_apart, merits(good))])
    if reason is None:
        keeps_cards = better.verb is not Verb.NAME and not holds(bad.left, cards_in(good.left))
        reason = Reason(Fact.ENDS_BETTER) if keeps_cards else next(merits(good))
    return (None, (reason,)) if reason in flaws else (reason, ())
