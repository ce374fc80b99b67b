"""This script learns the `normal` player's weights by self-play, and writes engine/players/weights.json.

It uses policy gradient with Adam. Each deal is played several times, and a move is credited with how its seat
did against that seat's other tries at the same cards, which takes out the luck of the deal.
"""

import argparse
import json
import math
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from engine import players
from engine.cards import ONE, cards_in, hand_of
from engine.dealing import Deal, opening
from engine.legality import legal_plays
from engine.match import deal_cards
from engine.options import PRESETS
from engine.players import easy, normal
from engine.players.decisions import make_choice, place_of
from engine.players.fouls import fair_payment
from engine.players.normal_features import FEATURES, Situation, rivals_of
from engine.players.payoffs import FIRST_PLACE_BONUS
from engine.position import Position
from engine.round import weakest_payment
from engine.turns import make_move

_ODD_RULES = {"forbidden_finish": True, "seven_pass": True, "ten_discard": True, "trumps": ("JS", "JH")}
TABLES = (
    *[(PRESETS["uecda"], (5,))] * 11,
    *[(PRESETS["daifugo"], (3, 4, 4, 5))] * 4,
    *[(PRESETS["president"], (3, 4, 4, 6))] * 3,
    (PRESETS["tycoon"], (4,)),
    (PRESETS["daifugo"].changed(_ODD_RULES), (4,)),
)
TRIES, DEALS_A_JOB, JOBS_A_STEP = 4, 30, 2
SELF_PLAY = 0.3
"""In this share of the deals every seat learns. In the rest, one seat plays against `easy`."""
FIRST_SEED = 1 << 40
"""Training seeds start here, far from the seeds that results are reported on."""

Gradient = dict[int, float]


def _sample(options: list[list[int]], weights: list[float], gradient: Gradient, rng: Random) -> int:
    """Choose by softmax, and add the gradient of that choice's log-probability."""
    scores = [sum(map(weights.__getitem__, features)) for features in options]
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    (chosen,) = rng.choices(range(len(options)), odds)
    total = sum(odds)
    for index, features in enumerate(options):
        if abs(share := (index == chosen) - odds[index] / total) > 0.003:
            for feature in features:
                gradient[feature] = gradient.get(feature, 0) + share
    return chosen


def _learn_move(position: Position, seat: int, weights: list[float], gradient: Gradient, rng: Random) -> None:
    hand, rivals = position.hands[seat], rivals_of(position, seat)
    if position.debts:
        for _ in range(position.debts[0].cards):
            situation, cards = Situation(position, seat, hand, rivals), cards_in(hand)
            hand -= ONE[cards[_sample(list(map(situation.of_gift, cards)), weights, gradient, rng)]]
        return make_choice(position, seat, position.hands[seat] - hand)
    moves = normal.candidate_moves(position, hand, list(legal_plays(position, hand)))
    move = moves[0]
    if len(moves) > 1:
        situation = Situation(position, seat, hand, rivals)
        if not (move := normal.way_out(position, situation, moves)):
            options = [situation.of_play(move) if move else situation.of_pass() for move in moves]
            move = moves[_sample(options, weights, gradient, rng)]
    return make_move(position, seat, move)


def _reward(position: Position, seat: int) -> float:
    """Reward a seat by its place and not by its points, since one set of weights serves every scoring."""
    place = place_of(position, seat)
    return 1 - place / (position.rules.seats - 1) + FIRST_PLACE_BONUS * (place == 0)


def _try(
    deal: Deal, learners: list[int], weights: list[float], rng: Random
) -> dict[int, tuple[float, Gradient]]:
    position = opening(deal)
    gradients: dict[int, Gradient] = {seat: {} for seat in learners}
    learning = sum(1 << seat for seat in learners)
    while (seat := position.turn) is not None and position.still_in & learning:
        if seat in gradients:
            _learn_move(position, seat, weights, gradients[seat], rng)
        elif position.debts:
            hand, debt = position.hands[seat], position.debts[0]
            cards = fair_payment(position, hand, debt, weakest_payment(position, hand, debt))
            make_choice(position, seat, hand_of(cards))
        else:
            make_move(position, seat, easy.pick(position, legal_plays(position, position.hands[seat])))
    return {seat: (_reward(position, seat), gradients[seat]) for seat in learners}


def _job(weights: list[float], seed: int) -> tuple[list[float], list[float]]:
    """Play some deals, and return their summed gradient and the rewards that were won against `easy`."""
    rng, total, rewards = Random(seed), [0.0] * FEATURES, []
    for _ in range(DEALS_A_JOB):
        options, sizes = rng.choice(TABLES)
        seats = rng.choice(sizes)
        previous = tuple(rng.sample(range(seats), seats))
        deal = deal_cards(options, seats, previous[-1], previous, rng)
        # A good player is mostly President, so that place is practised most.
        learners = (
            list(range(seats))
            if rng.random() < SELF_PLAY
            else [rng.choice([previous[0], *previous[:2], *previous])]
        )
        tries = [_try(deal, learners, weights, rng) for _ in range(TRIES)]
        for seat in learners:
            mean = sum(outcome[seat][0] for outcome in tries) / TRIES
            if len(learners) == 1:
                rewards.append(mean)
            for won, gradient in (outcome[seat] for outcome in tries if outcome[seat][0] != mean):
                for feature, share in gradient.items():
                    total[feature] += (won - mean) * share / math.sqrt(len(learners))
    return total, rewards


def write_weights(name: str, weights: list[float]) -> None:
    learned = json.dumps([round(weight, 2) for weight in weights], separators=(",", ":"))
    Path(players.__file__).with_name(name).write_text(learned + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=600)
    steps = parser.parse_args().steps
    weights, mean, square, recent = [0.0] * FEATURES, [0.0] * FEATURES, [0.0] * FEATURES, []
    with ProcessPoolExecutor(min(JOBS_A_STEP, os.cpu_count() or 1)) as pool:
        for step in range(1, steps + 1):
            seeds = range(FIRST_SEED + step * JOBS_A_STEP, FIRST_SEED + (step + 1) * JOBS_A_STEP)
            gradients, rewards = zip(*pool.map(_job, [weights] * JOBS_A_STEP, seeds), strict=True)
            recent += [won for job in rewards for won in job]
            rate = 0.1 * (1.05 - step / steps)
            for feature, parts in enumerate(zip(*gradients, strict=True)):
                mean[feature] = 0.8 * mean[feature] + 0.2 * sum(parts)
                square[feature] = 0.99 * square[feature] + 0.01 * sum(parts) ** 2
                # The added constant keeps a rare feature's weight from swinging on its few samples.
                weights[feature] += (
                    rate * mean[feature] / (math.sqrt(square[feature] / (1 - 0.99**step)) + 0.05)
                )
            if step % 50 == 0 or step == steps:
                print(f"step {step}: reward against easy {sum(recent) / len(recent):.3f}", flush=True)
                recent.clear()
                write_weights(normal.WEIGHTS_FILE, weights)


if __name__ == "__main__":
    main()
