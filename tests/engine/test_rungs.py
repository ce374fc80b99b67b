"""The ladder's players. `benchmarks/ladder.py` measures their strength."""

from random import Random

from benchmarks.blunders import blunders_in_round
from bot.tables.ladder import CAST, OPTIONS, SEATS
from bot.text.computers import CHARACTERS
from engine.players import rungs
from engine.players.rungs import RUNGS
from engine.round import start
from engine.views import seat_view
from tests.engine.rounds import full_deal


def test_each_rung_has_less_noise_than_the_last_and_characters_of_its_own():
    assert [rung.number for rung in RUNGS] == list(range(1, len(CAST) + 1))
    assert [rung.noise for rung in RUNGS] == sorted({rung.noise for rung in RUNGS}, reverse=True)
    assert sorted(index for pair in CAST for index in pair) == list(range(len(CHARACTERS)))


def test_the_lowest_rung_varies_its_lead_and_the_same_seed_gives_the_same_one():
    round_ = start(full_deal(Random(1), OPTIONS, SEATS))
    view = seat_view(round_, round_.position.to_act()[0])
    leads = [rungs.choose(RUNGS[0], view, Random(seed)) for seed in range(10)]
    assert len(set(leads)) > 2
    assert leads == [rungs.choose(RUNGS[0], view, Random(seed)) for seed in range(10)]


def test_the_lowest_rung_makes_no_foolish_move():
    turns = [
        each for seed in range(5) for each in blunders_in_round(OPTIONS, SEATS, Random(seed), rung=RUNGS[0])
    ]
    assert len(turns) > 100
    assert [f"{kind}: {turn}" for kind, turn in turns if kind] == []
