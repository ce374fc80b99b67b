"""This module offers the self-test the largest screens of reviews."""

from functools import partial

from bot.reviews.reviews import Accuracy
from cogs.core.components import MOST_OPTIONS
from cogs.core.samples import SOME_TIME, Samples
from cogs.reviews.screens import accuracy_screen, rounds_screen


def samples() -> Samples:
    numbers = range(1, 2 * MOST_OPTIONS)
    reviewed = [Accuracy(1, number, SOME_TIME, 100, 99, is_kept=True) for number in numbers]
    return {
        "rounds to review": lambda render: rounds_screen(1, dict.fromkeys(numbers, 0)),
        "accuracy": partial(accuracy_screen, reviewed, None),
    }
