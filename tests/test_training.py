"""The network's trainer: its gradients are right, and it carries on after a stop."""

import pickle

import numpy as np
import pytest

from engine.players.network.layers import LOGITS, policy_layers, shipped_weights, value_layers
from tools.train_network import self_play
from tools.train_network.__main__ import train
from tools.train_network.gradients import backward, some_of
from tools.train_network.learner import Learner, fresh_weights


@pytest.fixture(autouse=True)
def few_rounds(monkeypatch):
    monkeypatch.setattr(self_play, "ROUNDS_A_JOB", 4)


def test_the_shipped_weights_fit_the_inputs():
    shapes = {name: weights.shape for name, weights in fresh_weights(0).items()}
    assert {name: weights.shape for name, weights in shipped_weights().items()} == shapes


def test_each_gradient_is_the_slope_of_the_loss():
    weights = {name: array.astype(float) for name, array in fresh_weights(0).items()}
    samples = some_of(self_play.play(fresh_weights(0), fresh_weights(1), seed=1), np.array([9, 2, 5]))
    chosen, noise = np.cumsum(samples.choices) - samples.choices + samples.chosen, np.random.default_rng(0)

    def layers_with(weights):
        layers = policy_layers(weights, samples.known)
        return layers | value_layers(
            weights, layers["trunk"][chosen], samples.hands, samples.answers, np.arange(3)
        )

    layers = layers_with(weights)
    slopes = {name: noise.normal(size=layers[name].shape) for name in (LOGITS, "places")}
    for name, gradient in backward(weights, layers, chosen, slopes).items():
        nudge = noise.normal(size=gradient.shape) * 1e-5
        nudged = layers_with({**weights, name: weights[name] + nudge})
        change = sum(((nudged[output] - layers[output]) * slope).sum() for output, slope in slopes.items())
        assert change == pytest.approx((gradient * nudge).sum(), rel=0.05), name


def test_training_carries_on_from_its_save(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.train_network.__main__._JOBS_A_BATCH", 2)
    save, out = tmp_path / "training.save", tmp_path / "weights.npz"
    train(Learner(fresh_weights(0)), 2, 1, save, out)
    first = dict(np.load(out))
    train(pickle.loads(save.read_bytes()), 4, 1, save, out)
    assert pickle.loads(save.read_bytes()).jobs == 4
    assert 0 < abs(np.load(out)["trunk"] - first["trunk"]).max() < 0.01
