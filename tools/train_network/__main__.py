"""This script trains the expert's network by self-play. After a stop, it carries on from its last save."""

import argparse
import gc
import pickle
import time
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from engine.players import network
from engine.players.network.layers import WEIGHTS_FILE
from tools.train_network.gradients import gradients, some_of
from tools.train_network.learner import Learner, fresh_weights
from tools.train_network.self_play import Samples, play
from tools.train_normal import FIRST_SEED

_JOBS_A_BATCH = 4
"""This many jobs are shuffled together for each update, because each job plays only one kind of table."""
_DECISIONS_A_STEP, _EPOCHS = 2048, 2
_AGAINST_EARLIER = 0.1
_JOBS_A_SAVE, _JOBS_A_VERSION = 40, 400
_RATE, _LAST_RATE = 2e-3, 1e-4
_TEMPERATURE, _LAST_TEMPERATURE = 0.012, 0.004


def _start_worker() -> None:
    threadpool_limits(1)
    # The collector runs less often, since positions make no cycles and it took a fifth of the time.
    gc.set_threshold(100_000)


def train(learner: Learner, jobs: int, workers: int, save: Path, out: Path) -> None:
    """Alternate self-play and learning until `jobs` jobs are done, and save the state now and then."""
    with ProcessPoolExecutor(workers, initializer=_start_worker) as pool:

        def begin(job: int) -> Future[Samples]:
            rng = Random(job)
            earlier = (
                rng.choice(learner.earlier) if learner.earlier and rng.random() < _AGAINST_EARLIER else None
            )
            return pool.submit(play, dict(learner.weights), earlier, FIRST_SEED + job)

        playing = deque(begin(learner.jobs + ahead) for ahead in range(_JOBS_A_BATCH))
        while learner.jobs < jobs:
            played = [playing.popleft().result() for _ in range(_JOBS_A_BATCH)]
            learner.jobs += _JOBS_A_BATCH
            if learner.jobs < jobs:
                playing.extend(begin(learner.jobs + ahead) for ahead in range(_JOBS_A_BATCH))
            entropy = _learn(learner, Samples(*map(np.concatenate, zip(*played, strict=True))), jobs)
            if learner.jobs % _JOBS_A_VERSION == 0:
                learner.remember()
            if learner.jobs % _JOBS_A_SAVE == 0 or learner.jobs >= jobs:
                learner.save(save)
                np.savez_compressed(
                    out,
                    allow_pickle=False,
                    **{name: w.astype(np.float16) for name, w in learner.average.items()},
                )
                td_error = np.concatenate([samples.td_error for samples in played]).std()
                print(f"{time.strftime('%X')} job {learner.jobs}: {entropy=:.3f} {td_error=:.3f}", flush=True)


def _learn(learner: Learner, samples: Samples, jobs: int) -> float:
    """Train on one batch of samples, and return the policy's entropy."""
    left = max(1 - learner.jobs / jobs, 0)
    rate = _LAST_RATE + (_RATE - _LAST_RATE) * left
    temperature = _LAST_TEMPERATURE + (_TEMPERATURE - _LAST_TEMPERATURE) * left
    shuffler, entropy = np.random.default_rng(learner.jobs), 0.0
    order = np.concatenate([shuffler.permutation(len(samples.choices)) for _ in range(_EPOCHS)])
    for decisions in np.array_split(order, max(len(order) // _DECISIONS_A_STEP, 1)):
        grads, entropy = gradients(learner.weights, some_of(samples, decisions), temperature)
        learner.step(grads, rate)
    return entropy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=3320, help="how many batches of rounds to play in all")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--save", type=Path, default=Path("training.save"), help="where to keep its state")
    parser.add_argument("--out", type=Path, default=Path(network.__file__).with_name(WEIGHTS_FILE))
    args = parser.parse_args()
    threadpool_limits(1)
    learner = (
        pickle.loads(args.save.read_bytes()) if args.save.exists() else Learner(fresh_weights(FIRST_SEED))
    )
    train(learner, args.jobs, args.workers, args.save, args.out)


if __name__ == "__main__":
    main()
