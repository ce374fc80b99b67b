"""This benchmark counts the rounds that the rating needs to put four players of known strength in order.

Each plays real Daifugo rounds as `easy` does, but makes a random legal move some share of the time.
"""

from random import Random

from bot.boards.ratings import Skill, rated
from engine.dealing import opening
from engine.legality import legal_plays
from engine.match import deal_cards
from engine.options import PRESETS
from engine.players import easy
from engine.turns import make_move

CARELESSNESS = (0.0, 0.3, 0.6, 1.0)
CHECKS = (10, 30, 100, 300, 1000)
TRIALS = 100


def play_round(rng: Random) -> list[int]:
    """Play a round with the seats shuffled, and return each player's place."""
    players = rng.sample(range(len(CARELESSNESS)), len(CARELESSNESS))
    position = opening(deal_cards(PRESETS["daifugo"], len(players), 0, (), rng))
    while (seat := position.turn) is not None:
        plays = list(legal_plays(position, position.hands[seat]))
        careless = rng.random() < CARELESSNESS[players[seat]]
        moves = [*plays, None] if position.pile else plays
        play = rng.choice(moves) if careless else easy.pick(position, plays)
        make_move(position, seat, play)
    return [position.out.index(players.index(player)) for player in range(len(players))]


def ratings_after(rounds: int, rng: Random) -> list[list[int]]:
    """Play and rate some rounds, and return everyone's rating after each."""
    skills, history = [Skill()] * len(CARELESSNESS), []
    for _ in range(rounds):
        skills = rated(skills, play_round(rng))
        history.append([skill.rating for skill in skills])
    return history


def main() -> None:
    histories = [ratings_after(max(CHECKS), Random(seed)) for seed in range(TRIALS)]
    print("rounds  whole order right  best above worst")
    for rounds in CHECKS:
        tables = [history[rounds - 1] for history in histories]
        right = sum(table == sorted(table, reverse=True) for table in tables) / TRIALS
        print(f"{rounds:6} {right:18.0%} {sum(table[0] > table[-1] for table in tables) / TRIALS:17.0%}")


if __name__ == "__main__":
    main()
