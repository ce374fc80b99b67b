"""A decree is a President's change to the rules for one round.

This module holds that value, and removes the words that its author wrote once they are no longer shown.
"""

from dataclasses import dataclass, replace

from engine.decrees import without_new_names
from engine.options import Options, written
from engine.records import Record, record_of
from engine.round import Round
from engine.rules.powers import POWERS

LONGEST_PROCLAMATION = 120


@dataclass(frozen=True, slots=True)
class Decree:
    by: int
    options: Options
    proclamation: str = ""


def without_authors_words(decree: Decree, usual: Options) -> Decree:
    return replace(decree, proclamation="", options=without_new_names(decree.options, usual))


def without_decreed_power_names(round_: Round | None, usual: Options) -> Round | None:
    """Return the round with the names that a President gave to decreed powers removed."""
    if round_ is None or (options := without_new_names(round_.deal.options, usual)) is round_.deal.options:
        return round_
    record = record_of(round_)
    record["options"][POWERS.key] = written(options.powers)
    return Record.model_validate(record).round()
