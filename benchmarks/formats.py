"""This benchmark measures how often each tournament format is won by one of the best quarter of its players.

Real cards are dealt. The best player always moves as `normal` does, the worst does so half of the time and
otherwise moves at random, and the others are evenly spread between. Nobody has a rating, so none is seeded.
"""

import argparse
import math
from collections.abc import Sequence
from random import Random

from bot.tournaments import entries, stage_draws, timing
from bot.tournaments.bracket import Bracket, Format, Outcome
from bot.tournaments.standings import podium
from engine.match import Match, next_deal, score_round, seat_players
from engine.moves import Move
from engine.options import PRESETS
from engine.players import normal
from engine.round import apply, start
from engine.views import SeatView, seat_view

PLAYERS = 24
_WORST_CARELESSNESS = 0.5


def move_by(person: int, view: SeatView, rng: Random) -> Move:
    """Choose a person's move. Person 0 is the best, and higher numbers move at random more often."""
    if view.debt or rng.random() >= _WORST_CARELESSNESS * person / (PLAYERS - 1):
        return normal.choose(view)
    return rng.choice(view.legal_moves())


def play_match(people: Sequence[int], rounds: int, rng: Random) -> list[Outcome]:
    match = Match(PRESETS["president"])
    for _ in range(rounds):
        match = seat_players(match, people)
        round_ = start(next_deal(match, rng)[0])
        while not round_.over:
            seat = round_.position.to_act()[0]
            round_, _events = apply(round_, seat, move_by(match.seating[seat], seat_view(round_, seat), rng))
        match = score_round(match, round_.position.out)
    return [Outcome(person, place) for place, person in enumerate(match.standings())]


def champion(format_: Format, rng: Random) -> int:
    bracket = Bracket(format_)
    for person in rng.sample(range(PLAYERS), PLAYERS):
        bracket = entries.sign_up(bracket, person, 0)
    bracket = stage_draws.begin(bracket)
    while not bracket.over:
        stage = bracket.stages[-1]
        for number, fixture in enumerate(stage.fixtures):
            rounds = timing.FINAL_ROUNDS if stage.is_final and number == 0 else timing.ROUNDS
            outcomes = play_match(
                fixture.people, timing.LEAGUE_ROUNDS if format_ is Format.LEAGUE else rounds, rng
            )
            bracket = stage_draws.record(bracket, len(bracket.stages) - 1, number, 0, outcomes)
        bracket = stage_draws.draw_next(bracket)
    return podium(bracket)[0]


def main(tournaments: int) -> None:
    for format_ in Format:
        wins = sum(champion(format_, Random(seed)) < PLAYERS // 4 for seed in range(tournaments))
        share = wins / tournaments
        print(
            f"{format_:9} {share:.0%} ± {1.96 * math.sqrt(share * (1 - share) / tournaments):.0%}", flush=True
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=200)
    main(parser.parse_args().tournaments)
