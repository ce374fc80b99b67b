"""A power: a house's own rule, which says that these cards, this many, do this."""

from typing import Literal, Self, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from engine.cards import JOKER_RANK, RANK_NAMES

MOST_POWERS = 8
LONGEST_POWER_NAME = 24
MOST_NAMED_RANKS = 4
ANY_RANK = "any"

Effect: TypeAlias = Literal[
    "clear", "skip", "give", "discard", "reverse", "revolution", "back",
    "forfeit", "foul", "purge", "sweep", "transparent",
]  # fmt: skip
EFFECTS: tuple[Effect, ...] = get_args(Effect)


class Power(BaseModel):
    """These fields and their values are stored by users: never rename one."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    rank: str
    count: int = Field(default=0, ge=0, le=4)
    """A set of exactly this many; or with 0, any play that holds the rank."""
    effect: Effect
    name: str = Field(default="", max_length=LONGEST_POWER_NAME)

    @model_validator(mode="after")
    def _check_rank(self) -> Self:
        if self.rank not in RANK_NAMES[:JOKER_RANK] and (self.rank != ANY_RANK or self.count < 2):
            raise ValueError('the rank must be one of the thirteen, or "any" with a count of 2 or more')
        return self

    def named(self, name: str) -> Self:
        return self.model_validate({**self.__dict__, "name": name})

    @property
    def key(self) -> str:
        """What its events give as their rule. It holds no name, so a log may show it."""
        return f"powers:{self.rank}:{self.count}:{self.effect}"


def option_behind(rule_key: str) -> str:
    """The option that an event's rule comes from."""
    return rule_key.partition(":")[0]
