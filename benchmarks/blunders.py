"""This benchmark counts the moves of `normal` that look foolish, under each preset, option and power.

Each kind is judged here from the cards alone, and not by the rules that `normal` follows to avoid it.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from bot.cli.simulate.simulation import next_move
from engine.cards import JOKER, ONE, Card, Hand, cards_in, hand_of, hand_text, rank_of, size, whole_ranks
from engine.events import Kind, Log
from engine.legality import judge, legal_plays, plays_out_of_turn
from engine.moves import Move, Verb
from engine.options import PRESETS, Options
from engine.players import Level, rungs
from engine.players.fouls import has_only_fouls, is_foul, leads_to_foul
from engine.players.levels import choose_at_once
from engine.players.planning import planner
from engine.players.rungs import Rung
from engine.plays import QUAD, Play
from engine.position import Position
from engine.round import apply, start
from engine.rules.clearing import is_unbeatable
from engine.turns import make_move, make_play
from engine.views import seat_view
from tests.engine.rounds import full_deal
from tests.engine.variants import options_of, variants

LOCAL_RULES = ("forbidden_finish", "jack_back", "five_skip", "seven_pass", "ten_discard", "nine_reverse")
MIXES, SEATS, SEARCHED_CARDS = 10, (4, 3, 5, 4, 6), 7
"""A sure way out is looked for only in a hand of at most `SEARCHED_CARDS`."""
LOW, HIGH = 0.6, 0.15
"""A card is low if more than `LOW` of the unseen cards outrank it, and high if under `HIGH` of them do."""
MISSES_WAY_OUT = "misses a sure way out"


@dataclass
class Turn:
    """A turn is the move that a seat chose, in a position that shows every hand."""

    position: Position
    seat: int
    move: Move

    def __post_init__(self) -> None:
        self.hand = self.position.hands[self.seat]
        self.others = self.position.unseen - self.hand
        self.plays = [] if self.position.debts else list(legal_plays(self.position, self.hand))
        self.fair = [play for play in self.plays if not leads_to_foul(self.position, self.hand, play)]
        self.play = judge(self.position, self.hand, self.move.faces) if self.move.verb is Verb.PLAY else None
        self.passes = self.move.verb is Verb.PASS
        self.paid = [face.card for face in self.move.faces if self.move.verb in (Verb.GIVE, Verb.DISCARD)]

    def after(self, play: Play | None) -> Position:
        position = self.position.copy()
        make_move(position, self.seat, play)
        return position

    def wins_pile(self, play: Play) -> bool:
        after = self.after(play)
        return not after.debts and (after.pile is None or is_unbeatable(after, self.others))

    def empties_hand(self, play: Play) -> bool:
        after, log = self.position.copy(), Log()
        make_play(after, self.seat, play, log)
        shed = sum(debt.cards for debt in after.debts if debt.kind is not Kind.NAMED)
        fouled = any(event.kind is Kind.DEMOTED and event.seat == self.seat for event in log.events)
        return shed == size(after.hands[self.seat]) and not fouled

    def above(self, card: Card, reversed_order: bool) -> float:
        """Return the share of the unseen cards that outrank a card."""
        strengths, unseen = self.position.rules.strengths[reversed_order], cards_in(self.others)
        return sum(strengths[rank_of(other)] > strengths[rank_of(card)] for other in unseen) / len(unseen)

    def is_low(self, card: Card) -> bool:
        rules = self.position.rules
        special = rules.singled_out & ONE[card] or planner(rules).takes_lead(rank_of(card))
        return not special and self.above(card, self.position.revolution) > LOW

    def feeds(self, play: Play) -> bool:
        """Say whether a play offers a low single to a next seat that holds one card."""
        after = self.after(play)
        if play.size > 1 or not after.pile or after.turn is None or after.turn == self.seat:
            return False
        return size(after.hands[after.turn]) == 1 and self.above(play.faces[0].card, after.reversed) > LOW

    def turns(self, hand: Hand) -> int:
        return len(planner(self.position.rules).plan(hand))

    def saves_turn(self, cards: Hand) -> bool:
        return self.turns(self.hand - cards) < self.turns(self.hand)

    def __str__(self) -> str:
        counts, pile = [size(hand) for hand in self.position.hands], self.position.pile
        on = f"on {pile.text}" if pile else "to lead"
        order = ", reversed" if self.position.reversed else ""
        return f"seat {self.seat} of {counts}{order} holds {hand_text(self.hand)} {on}: {self.move}"


def fouls(turn: Turn) -> bool:
    position = turn.position
    if not position.rules.foul:
        return False
    if turn.paid:
        left = turn.hand - hand_of(turn.paid)
        could_keep = not has_only_fouls(position.rules, turn.hand, position.revolution)
        return could_keep and has_only_fouls(position.rules, left, position.revolution)
    if not turn.play or turn.empties_hand(turn.play) or not leads_to_foul(position, turn.hand, turn.play):
        return False
    return bool(turn.fair or position.pile)


def stays_in(turn: Turn) -> bool:
    return any(map(turn.empties_hand, turn.plays)) and not (turn.play and turn.empties_hand(turn.play))


def wastes_wild(turn: Turn) -> bool:
    play = turn.play
    if not play or play.is_run or turn.empties_hand(play):
        return False
    return any(other.ranks == play.ranks and other.stand_ins < play.stand_ins for other in turn.fair)


def wastes_joker(turn: Turn) -> bool:
    if not turn.play or turn.play.cards != ONE[JOKER] or turn.position.rules.foul:
        return False
    plain = (play for play in turn.plays if not play.has_joker and turn.wins_pile(play))
    return bool(turn.position.pile) and any(turn.saves_turn(play.cards) for play in plain)


def feeds_last_card(turn: Turn) -> bool:
    if turn.position.pile or not turn.play or turn.empties_hand(turn.play):
        return False
    return turn.feeds(turn.play) and not all(map(turn.feeds, turn.fair))


def watches_rival_go_out(turn: Turn) -> bool:
    owner = turn.position.owner
    cards = size(turn.position.hands[owner])
    if not turn.passes or owner == turn.seat or cards not in (1, 2):
        return False
    winners = filter(turn.wins_pile, turn.fair)
    return any(cards == 1 or turn.saves_turn(play.cards) for play in winners)


def keeps_low_group(turn: Turn) -> bool:
    if not turn.passes or turn.turns(turn.hand) < 3:
        return False
    groups = [group.cards for group in planner(turn.position.rules).plan(turn.hand) if group.size < 4]
    # A play that goes on any pile is worth keeping, however low.
    plain = (
        p
        for p in turn.fair
        if not any(grants(turn.position, p) for _, grants in turn.position.rules.privilege)
    )
    return any(play.cards in groups and all(map(turn.is_low, cards_in(play.cards))) for play in plain)


def leads_winner_for_nothing(turn: Turn) -> bool:
    if turn.position.pile or not turn.play or turn.play.size > 1 or not turn.wins_pile(turn.play):
        return False
    groups = planner(turn.position.rules).plan(turn.hand - turn.play.cards)
    low = sum(group.size == 1 and any(map(turn.is_low, cards_in(group.cards))) for group in groups)
    return low >= 3 and min(filter(None, map(size, turn.position.hands))) > 2


def splits_low_set(turn: Turn) -> bool:
    play = turn.play
    if turn.position.pile or not play or play.is_run or not turn.is_low(play.faces[0].card):
        return False
    whole = turn.hand & whole_ranks([play.faces[0].card])
    if size(whole) >= QUAD or size(whole) in map(size, turn.position.hands):
        return False  # The whole set might start a revolution, or let a rival out.
    splits = play.size < size(whole) and not turn.saves_turn(play.cards) and not turn.wins_pile(play)
    return splits and any(other.cards == whole for other in turn.fair)


def ignores_completion(turn: Turn) -> bool:
    completions = plays_out_of_turn(turn.position, turn.seat, turn.hand)
    free = [p for p in completions if p in turn.fair and turn.saves_turn(p.cards)]
    return bool(free) and turn.play not in completions and not (turn.play and turn.empties_hand(turn.play))


def passes_up_match(turn: Turn) -> bool:
    pile = turn.position.pile
    if (
        not turn.passes
        or not pile
        or turn.position.rules.options.matching not in ("match_skips", "match_or_pass")
    ):
        return False
    matches = (play for play in turn.fair if play.ranks == pile.ranks and not play.stand_ins)
    return any(turn.turns(turn.hand - play.cards) <= turn.turns(turn.hand) for play in matches)


def skips_to_last_card(turn: Turn) -> bool:
    """Say whether a skip or a change of direction offers a low single to a seat with one card."""
    if not turn.play or not turn.feeds(turn.play):
        return False
    neighbour = turn.position.next_seat(turn.seat, turn.position.still_in & ~turn.position.locked_out)
    return turn.after(turn.play).turn != neighbour and any(map(turn.wins_pile, turn.fair))


def ruins_own_hand(turn: Turn) -> bool:
    if not turn.play or (after := turn.after(turn.play)).revolution == turn.position.revolution:
        return False
    left = [card for card in cards_in(after.hands[turn.seat]) if card != JOKER]
    lost = sum(turn.above(card, after.revolution) - turn.above(card, not after.revolution) for card in left)
    choice = turn.position.pile or any(turn.after(p).revolution != after.revolution for p in turn.fair)
    return bool(choice) and turn.turns(hand_of(left)) > 1 and lost > 0.5 * len(left)


def parts_with_best(turn: Turn) -> bool:
    left = turn.hand - hand_of(turn.paid)
    best = any(turn.above(card, turn.position.revolution) < HIGH for card in turn.paid)
    low_singles = (card for card in cards_in(left) if turn.turns(left - ONE[card]) < turn.turns(left))
    return best and turn.turns(left) > 1 and any(map(turn.is_low, low_singles))


def breaks_up_plan(turn: Turn) -> bool:
    spare = [card for card in cards_in(turn.hand) if turn.paid and turn.is_low(card)]
    spare = [card for card in spare if turn.saves_turn(ONE[card])]
    return len(spare) >= len(turn.paid) and turn.turns(turn.hand - hand_of(turn.paid)) > turn.turns(turn.hand)


KINDS: dict[str, Callable[[Turn], bool]] = {
    "fouls, or leaves only a foul": fouls,
    "does not go out when it could": stays_in,
    "uses a wild for a card that it holds": wastes_wild,
    "plays a joker where a plain card wins": wastes_joker,
    "leads a low single to a last card": feeds_last_card,
    "holds a winner as a rival goes out": watches_rival_go_out,
    "passes when a low group would go": keeps_low_group,
    "leads a winner for nothing": leads_winner_for_nothing,
    "leads part of a low set": splits_low_set,
    "ignores a four that it could complete": ignores_completion,
    "passes when it could match": passes_up_match,
    "skips to a last card": skips_to_last_card,
    "ruins its hand with a revolution": ruins_own_hand,
    "parts with its best card": parts_with_best,
    "parts with the middle of a run": breaks_up_plan,
}


def has_way_out(position: Position, seat: int) -> bool:
    """Say whether a seat is sure to go out, by trying every order of its unbeatable plays."""
    hand = position.hands[seat]
    for play in legal_plays(position, hand):
        if play.cards == hand and not is_foul(position, play):
            return True
        after = position.copy()
        make_move(after, seat, play)
        if (
            after.debts
            or not after.hands[seat]
            or (after.pile and not is_unbeatable(after, after.unseen - after.hands[seat]))
        ):
            continue
        while after.pile and after.turn is not None:
            make_move(after, after.turn, None)
        if has_way_out(after, seat):
            return True
    return False


def blunders_in_round(
    options: Options, seats: int, rng: Random, hinted: bool = False, rung: Rung | None = None
) -> Iterator[tuple[str | None, Turn]]:
    """Play a round. Yield each turn once with None, and again with each kind of blunder that it is.

    With `hinted`, every seat follows the hints, which are the moves that the network likes best.
    With `rung`, every seat is that rung of the ladder.
    """
    round_, sure = start(full_deal(rng, options, seats)), None
    while not round_.over:
        seat, move = next_move(round_, [Level.NORMAL] * seats, rng)
        if hinted and seat in round_.position.to_act():
            move = choose_at_once(Level.EXPERT, seat_view(round_, seat))
        if rung and seat in round_.position.to_act():
            move = rungs.choose(rung, seat_view(round_, seat), rng)
        position, turn = round_.position, Turn(round_.position, seat, move)
        yield None, turn
        if sure and position.hands[sure.seat] and seat != sure.seat and not turn.passes:
            yield MISSES_WAY_OUT, sure
            sure = None
        elif sure and not position.hands[sure.seat]:
            sure = None
        if seat in position.to_act():
            if not sure and turn.plays and size(turn.hand) <= SEARCHED_CARDS and has_way_out(position, seat):
                sure = turn
            # On a sure way out, any order of plays will do.
            kinds = [] if sure and sure.seat == seat else KINDS.items()
            yield from ((kind, turn) for kind, is_blunder in kinds if is_blunder(turn))
        round_, _ = apply(round_, seat, move)


def rule_sets() -> dict[str, Options]:
    sets = {name: options_of(variant) for name, variant in variants(MIXES).items()}
    for preset in ("daifugo", "tycoon", "uecda"):
        sets[f"{preset}-forbidden"] = PRESETS[preset].changed({"forbidden_finish": True})
        sets[f"{preset}-local"] = PRESETS[preset].changed(dict.fromkeys(LOCAL_RULES, True))
    return sets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="for each rule set")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=0, help="how many examples of each kind to print")
    parser.add_argument("--hints", action="store_true", help="judge the hints in place of `normal`")
    args, sets = parser.parse_args(), rule_sets()
    counts: Counter[str | None] = Counter()
    for name, options in sets.items():
        for number in range(args.rounds):
            rng = Random(f"{args.seed} {name} {number}")
            for kind, turn in blunders_in_round(options, SEATS[number % len(SEATS)], rng, args.hints):
                counts[kind] += 1
                if kind and counts[kind] <= args.show:
                    print(f"{kind}: {name}: {turn}")
    print(f"{counts[None]:,} moves in {args.rounds * len(sets):,} rounds under {len(sets)} rule sets")
    for kind in (MISSES_WAY_OUT, *KINDS):
        print(f"{counts[kind]:6}  {kind}")


if __name__ == "__main__":
    main()
