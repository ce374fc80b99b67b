"""What a server's managers can set. These fields are stored: add one only with a default, and rename none."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.servers.calendar import TurnOfDay
from engine.options import PRESETS, Options, written

HOUSE_RULES = 0
"""The id of the one rule set that has no name and is always there."""
MOST_RULE_SETS = 25
LONGEST_NAME = 40
PRIZE_ROLES = ("champion_role", "season_role")
"""The fields for roles that the bot gives out."""
ROLES = ("organiser_role", "ping_role", *PRIZE_ROLES)
_PLAIN_GAME = "president"
_GAME_OF_LANGUAGE = {"ja": "daifugo"}


@dataclass(frozen=True, slots=True)
class DecreeRights:
    forbidden: tuple[str, ...] = ()
    proclamations: bool = True


class RuleSet(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int = HOUSE_RULES
    name: str = ""
    preset: str = _PLAIN_GAME
    changes: dict[str, Any] = Field(default_factory=dict)
    chosen: bool = False
    """A manager picked the plain game, which would otherwise look like no choice at all."""

    @property
    def options(self) -> Options:
        return PRESETS[self.preset].changed(self.changes) if self.changes else PRESETS[self.preset]

    def playing(self, preset: str, options: Options) -> Self:
        changed = options.differences(PRESETS[preset])
        stored = {key: written(value) for key, value in changed.items()}
        chosen = self.id == HOUSE_RULES and preset == _PLAIN_GAME and (self.chosen or self.preset != preset)
        return self.model_copy(update={"preset": preset, "changes": stored, "chosen": chosen})


class ServerSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    rule_sets: tuple[RuleSet, ...] = (RuleSet(),)
    """The house rules, then the named sets."""
    next_id: int = 1
    default_id: int = HOUSE_RULES
    rights: DecreeRights = DecreeRights()
    hosts_may_edit: bool = True

    channels: tuple[int, ...] = ()
    """Where tables may open; empty for anywhere."""
    threads: Literal["allowed", "always", "never"] = "allowed"
    turn_seconds: int = 60
    hints: bool = True
    language: str = ""
    """Of public messages; empty to follow the server's own locale."""

    organiser_role: int = 0
    """May run tournaments. This and the other roles are 0 for none."""
    ping_role: int = 0
    """Members opt in to it, and a tournament may ping it."""
    champion_role: int = 0
    season_role: int = 0
    season_channel: int = 0
    """If set, seasons end monthly and their podiums are posted there."""

    daily_hour: int = 0
    time_zone: str = ""
    """Typed starts, weekly repeats, monthly seasons and the daily deal follow it. Empty until chosen."""
    daily_rules: Literal["weekday", "house"] = "weekday"
    daily_channel: int = 0
    """If set, yesterday's top three and today's button are posted there as the day turns."""

    damaged: tuple[str, ...] = Field(default=(), exclude=True)
    """Not stored: the fields above that could not be read (see `bot.servers.damaged_settings`)."""
    locale_language: str = Field(default="", exclude=True)
    """Not stored: the language that the server has in Discord's own settings (see `localised`)."""

    @property
    def speaks(self) -> str:
        return self.language or self.locale_language

    @property
    def default(self) -> RuleSet:
        return self.find(self.default_id) or self.rule_sets[0]

    @property
    def named(self) -> tuple[RuleSet, ...]:
        return self.rule_sets[1:]

    @property
    def turn_of_day(self) -> TurnOfDay:
        return TurnOfDay(self.daily_hour, self.time_zone or "UTC")

    def find(self, rule_set_id: int) -> RuleSet | None:
        return next((rule_set for rule_set in self.rule_sets if rule_set.id == rule_set_id), None)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def with_rule_set(self, new: RuleSet) -> Self:
        if self.find(new.id):
            return self.but(rule_sets=tuple(new if old.id == new.id else old for old in self.rule_sets))
        return self.but(rule_sets=(*self.rule_sets, new), next_id=new.id + 1)

    def localised(self, locale_language: str) -> Self:
        """As its members see them: house rules that nobody has touched are the game of its language."""
        seen = self.but(locale_language=locale_language)
        preset = _GAME_OF_LANGUAGE.get(seen.speaks)
        return (
            seen.with_rule_set(RuleSet(preset=preset)) if preset and self.rule_sets[0] == RuleSet() else seen
        )

    def edited(self, edit: Callable[[Self], Self], locale_language: str) -> Self:
        """After an edit to what members see. House rules that it leaves alone still follow the language."""
        seen = self.localised(locale_language)
        after = edit(seen).but(locale_language=self.locale_language)
        return after.with_rule_set(self.rule_sets[0]) if after.rule_sets[0] == seen.rule_sets[0] else after

    def without_rule_set(self, rule_set_id: int) -> Self:
        named = (rule_set for rule_set in self.named if rule_set.id != rule_set_id)
        default_id = HOUSE_RULES if self.default_id == rule_set_id else self.default_id
        return self.but(rule_sets=(self.rule_sets[0], *named), default_id=default_id)

    def reset(self) -> Self:
        """The house decrees as a new server has them. Saved rule sets and all that is not a rule stay."""
        fresh = self.with_rule_set(RuleSet())
        return fresh.but(default_id=HOUSE_RULES, rights=DecreeRights(), hosts_may_edit=True)
