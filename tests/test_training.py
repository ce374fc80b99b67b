"""The network's trainer. The tests that learn need PyTorch, which the `train` extra installs."""

from importlib import import_module

import numpy as np
import pytest

from engine.players.network.layers import shipped_weights
from tools.train_network import self_play
from tools.train_network.shapes import fresh_weights


@pytest.fixture(autouse=True)
def few_rounds(monkeypatch):
    monkeypatch.setattr(self_play, "ROUNDS_A_JOB", 8)


def with_torch(module):
    pytest.importorskip("torch")
    return import_module(f"tools.train_network.{module}")


def test_the_shipped_weights_fit_the_inputs():
    shapes = {name: weights.shape for name, weights in fresh_weights(0).items()}
    assert {name: weights.shape for name, weights in shipped_weights().items()} == shapes


@pytest.mark.parametrize("seed", range(6))
def test_self_play_gives_whole_decisions_and_true_deals(seed):
    samples, guesses = self_play.play(shipped_weights(), seed)
    some = samples.some(np.array([9, 2, 5]))
    assert np.add.reduceat(some.probabilities, np.cumsum(some.choices) - some.choices) == pytest.approx(1)
    assert (samples.chosen < samples.choices).all()
    assert guesses
    for guess in guesses:
        assert np.bincount(guess.holders, minlength=len(guess.rooms)).tolist() == guess.rooms.tolist()
        in_hands = guess.holders < len(guess.ruled_out)
        assert not guess.ruled_out[guess.holders[in_hands], guess.slots[in_hands]].any()


def test_learning_lowers_the_losses():
    learner = with_torch("learner").Learner(fresh_weights(0))
    samples, guesses = self_play.play(shipped_weights(), 1)
    first, *_, last = (learner.learn(samples, guesses, 1) for _ in range(6))
    assert last["belief"] < first["belief"]
    assert last["rollout"] < first["rollout"]


def test_training_carries_on_from_its_save(tmp_path):
    train, learner = with_torch("__main__").train, with_torch("learner").Learner
    save, out = tmp_path / "training.save", tmp_path / "weights.npz"
    train(learner(fresh_weights(0)), 2, 1, save, out)
    first = dict(np.load(out))
    train(learner.load(save), 4, 1, save, out)
    assert learner.load(save).jobs == 4
    assert 0 < abs(np.load(out)["trunk"] - first["trunk"]).max() < 0.01
