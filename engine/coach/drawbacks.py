"""What is bad about a move, beside a better one. Every reason is true, and the most telling comes first."""

from collections.abc import Iterator

from engine.cards import JOKER, cards_in, holds, mask_of, size, whole_ranks
from engine.coach.merits import NEARLY_OUT
from engine.coach.prospects import Prospect
from engine.coach.reasons import Fact, Reason, about
from engine.moves import Verb
from engine.players.planning import planner


def drawbacks(move: Prospect, better: Prospect) -> Iterator[Reason]:
    """Only those that the better move does not share, so there may be none."""
    if move.fouls and not better.fouls:
        yield Reason(Fact.FOULS)
    elif move.move.verb is Verb.PASS:
        yield from _of_passing(move, better)
    elif move.left and better.left:
        yield from _of_danger(move, better)
        yield from _of_spending(move, better)
        yield from _of_what_is_left(move, better)


def _of_passing(move: Prospect, better: Prospect) -> Iterator[Reason]:
    seat, owner = move.view.seat, move.board.owner
    if owner != seat and 0 < move.view.public.counts[owner] <= NEARLY_OUT:
        yield Reason(Fact.LEAVES_PILE, number=move.view.public.counts[owner])
    elif move.after.locked_out >> seat & 1:
        yield Reason(Fact.SITS_OUT)
    elif not (better.wins or better.split or better.spends_strongest or better.wilds):
        yield about(Fact.MISSES_CHANCE, move.in_order(better.gone))


def _lets_out(move: Prospect) -> bool:
    shortest = move.shortest_to_answer
    return move.stays and shortest <= NEARLY_OUT and any(play.size == shortest for play in move.answers)


def _of_danger(move: Prospect, better: Prospect) -> Iterator[Reason]:
    if not move.after.debts and move.only_fouls_left and not better.only_fouls_left:
        yield about(Fact.LEAVES_FOUL, move.in_order(move.left))
    if better.play and _lets_out(move) and not _lets_out(better):
        yield Reason(Fact.LETS_OUT, number=move.shortest_to_answer)
    if move.flips and not better.flips:
        stronger, weaker = move.stronger_after_flip()
        if weaker > stronger:
            yield Reason(Fact.BAD_REVOLUTION, number=weaker, total=size(move.left))


def _of_spending(move: Prospect, better: Prospect) -> Iterator[Reason]:
    """One reason at most, since they would all name the same cards."""
    spent = move.in_order(move.gone)
    kept = holds(better.left, spent)
    split = move.split if holds(better.left, cards_in(move.split)) or better.gone == move.split else 0
    # Whether a lead that calls for a gift would win depends on the gift.
    powerless = not move.winner and not any(lead.after.debts or lead.fouls for lead in move.leads)
    powerless &= bool(better.winner) and not (move.flips or better.flips)
    if split:
        yield about(Fact.SPLITS_LAST_WINNER if powerless else Fact.SPLITS, move.in_order(split))
    elif powerless and better.winner and not holds(move.left, cards_in(better.winner.gone)):
        yield about(Fact.SPENDS_LAST_WINNER, move.in_order(better.winner.gone))
    elif move.wilds and not better.wilds:
        yield about(Fact.SPENDS_WILD, move.wilds)
    elif (
        kept
        and not (better.flips or better.wins)
        and any(lead.gone == move.gone and lead.wins for lead in better.leads)
    ):
        yield about(Fact.SPENDS_WINNER, spent, number=size(move.left))
    elif move.play and better.play and move.board.pile and better.play_strength < move.play_strength:
        yield about(Fact.OVERPAYS, spent)
    elif move.move.verb is Verb.GIVE:
        top = max(map(move.strength, cards_in(better.gone)))
        if stronger := [card for card in spent if move.strength(card) > top]:
            yield about(Fact.GIVES_STRONGER, stronger)
    elif kept and move.spends_strongest:
        yield about(Fact.SPENDS_STRONGEST, spent, number=size(move.left))


def _of_what_is_left(move: Prospect, better: Prospect) -> Iterator[Reason]:
    if move.stays and move.locks and not better.locks and not move.follow_ups:
        yield Reason(Fact.LOCKS_SELF_OUT)
    answers = len(move.answering_cards) if move.stays and size(move.gone) == 1 else 0
    harder = better.wins or (better.stays and 0 < len(better.answering_cards) <= answers / 2)
    if answers > size(move.unseen) / 4 and (harder or not better.play):
        yield Reason(Fact.EASILY_ANSWERED, number=answers, total=size(move.unseen))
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
    # The plan keeps wild and privileged cards apart, so with them its count is not the fewest.
    exact = (
        not move.view.hand & (move.rules.singled_out | mask_of([JOKER])) and not planner(move.rules).sweeps
    )
    if exact and move.plays_left > better.plays_left and not move.split:
        yield Reason(Fact.MORE_PLAYS, number=move.plays_left, total=better.plays_left)
