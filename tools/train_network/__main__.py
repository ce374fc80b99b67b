"""This script trains the network by self-play. After a stop, it carries on from its last save.

It needs PyTorch, which `pip install ".[train]"` adds.
"""

import argparse
import gc
import time
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from engine.players import network
from engine.players.network.layers import WEIGHTS_FILE, shipped_weights
from tools.train_network.learner import Learner
from tools.train_network.self_play import Guess, Samples, play
from tools.train_network.shapes import fresh_weights

FIRST_SEED = 1 << 40
"""Training deals from seeds that are far from any that a benchmark or a test uses."""
_JOBS_A_BATCH = 4
"""This many jobs are shuffled together for each update, because each job plays only one kind of table."""
_JOBS_A_SAVE = 40
_FINE_TUNING_RATE = 6e-4


def _start_worker() -> None:
    threadpool_limits(1)
    # The collector runs less often, since positions make no cycles and it took a fifth of the time.
    gc.set_threshold(100_000)


def train(learner: Learner, jobs: int, workers: int, save: Path, out: Path, seed: int = FIRST_SEED) -> None:
    """Alternate self-play and learning until `jobs` jobs are done, and only then write the weights."""
    with ProcessPoolExecutor(workers, initializer=_start_worker) as pool:

        def begin() -> list[Future[tuple[Samples, list[Guess]]]]:
            weights, numbers = learner.weights(), range(learner.jobs, min(learner.jobs + _JOBS_A_BATCH, jobs))
            return [pool.submit(play, weights, seed + number) for number in numbers]

        playing = begin()
        while playing:
            played, guesses = zip(*(job.result() for job in playing), strict=True)
            learner.jobs += len(playing)
            playing = begin()
            samples = Samples(*map(np.concatenate, zip(*played, strict=True)))
            losses = learner.learn(
                samples, [guess for some in guesses for guess in some], 1 - learner.jobs / jobs
            )
            if learner.jobs % _JOBS_A_SAVE == 0 or not playing:
                learner.save(save)
                report = ", ".join(f"{name} {loss:.3f}" for name, loss in losses.items())
                print(f"{time.strftime('%X')} job {learner.jobs}: {report}", flush=True)
    halves = {name: weight.astype(np.float16) for name, weight in learner.average().items()}
    np.savez_compressed(out, allow_pickle=False, **halves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=5000, help="how many batches of rounds to play in all")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument(
        "--go-on", action="store_true", help="start from the shipped weights, not from nothing"
    )
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--save", type=Path, default=Path("training.save"), help="where to keep its state")
    parser.add_argument("--out", type=Path, default=Path(network.__file__).with_name(WEIGHTS_FILE))
    args = parser.parse_args()
    threadpool_limits(1)
    if args.save.exists():
        learner = Learner.load(args.save)
    elif args.go_on:
        learner = Learner(shipped_weights(), _FINE_TUNING_RATE)
    else:
        learner = Learner(fresh_weights(args.seed))
    train(learner, args.jobs, args.workers, args.save, args.out, args.seed)


if __name__ == "__main__":
    main()
