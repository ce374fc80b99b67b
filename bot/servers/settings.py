"""This module declares a server's settings.

They are stored, so give a new field a default and rename none.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.durations import WEEK
from bot.servers.calendar import TurnOfDay
from bot.servers.declarations import Control, DiscordId, Needs, Page, Setting
from bot.servers.order_list import OrderList
from bot.text.locales import N_
from engine.options import PRESETS, Options, written
from engine.rules import CATALOGUE

HOUSE_RULES = 0
"""This is the id of the house rules, the one rule set that has no name and always exists."""
MOST_RULE_SETS = 25
LONGEST_NAME = 40
MOST_CHANNELS = 25
_LONGEST_TURN = WEEK
_PLAIN_GAME = "president"
_GAME_OF_LANGUAGE = {"ja": "daifugo"}


@dataclass(frozen=True, slots=True)
class DecreeRights:
    forbidden: tuple[str, ...] = ()
    proclamations: bool = True

    def __post_init__(self) -> None:
        if not set(self.forbidden) <= CATALOGUE.keys():
            raise ValueError("only a rule in the catalogue can be forbidden")


class RuleSet(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int = HOUSE_RULES
    name: str = ""
    preset: str = _PLAIN_GAME
    changes: dict[str, Any] = Field(default_factory=dict)
    chosen: bool = False
    """This is true if a manager picked the plain game, which would otherwise look like the default."""

    @property
    def options(self) -> Options:
        return PRESETS[self.preset].changed(self.changes) if self.changes else PRESETS[self.preset]

    def playing(self, preset: str, options: Options) -> Self:
        changed = options.differences(PRESETS[preset])
        stored = {key: written(value) for key, value in changed.items()}
        chosen = self.id == HOUSE_RULES and preset == _PLAIN_GAME and (self.chosen or self.preset != preset)
        return self.model_copy(update={"preset": preset, "changes": stored, "chosen": chosen})


def _role(label: str, about: str, control: Control = Control.ROLE) -> Setting:
    return Setting(label, control, about, page=Page.ROLES, needs=Needs.BOT)


class ServerSettings(BaseModel):
    """These are the settings that a server's managers can change. Each page shows them in this order."""

    model_config = ConfigDict(frozen=True)

    rule_sets: Annotated[tuple[RuleSet, ...], Setting(N_("Rule sets"))] = (RuleSet(),)
    """The house rules come first, and then the named sets."""
    next_id: Annotated[int, Setting(N_("Rule sets"))] = 1
    default_id: Annotated[int, Setting(N_("Default rules"))] = HOUSE_RULES
    rights: Annotated[DecreeRights, Setting(N_("Decree rights"))] = DecreeRights()
    hosts_may_edit: Annotated[bool, Setting(N_("Hosts may edit rules"))] = True

    channels: Annotated[
        tuple[Annotated[DiscordId, Field(gt=0)], ...],
        Field(max_length=MOST_CHANNELS),
        Setting(N_("Channels for tables"), Control.CHANNELS, page=Page.CHANNELS, needs=Needs.SERVER),
    ] = ()
    """With none chosen, tables may open anywhere."""
    threads: Annotated[
        Literal["allowed", "always", "never"],
        Setting(
            N_("Threads"),
            Control.MENU,
            choices={
                "allowed": N_("Tables may open in threads"),
                "always": N_("Every table opens in a thread"),
                "never": N_("No tables in threads"),
            },
            page=Page.CHANNELS,
            needs=Needs.BOT,
        ),
    ] = "allowed"
    turn_seconds: Annotated[int, Field(gt=0, le=_LONGEST_TURN), Setting(N_("Pace"), Control.PACE)] = 60
    language: Annotated[
        str, Field(pattern=r"^([a-z]{2,3}(_\w{2,8})*)?$"), Setting(N_("Language"), Control.LANGUAGE)
    ] = ""
    """Public messages are in this language. If it is empty they follow the server's own locale."""
    hints: Annotated[
        bool, Setting(N_("Hints"), Control.SWITCH, N_("A player may ask for a suggested move."))
    ] = True
    teasing: Annotated[
        bool, Setting(N_("Teasing"), Control.SWITCH, N_("Orders, reactions and jokes about rank."))
    ] = True
    orders: Annotated[OrderList, Setting(N_("Orders"))] = OrderList()

    organiser_role: Annotated[DiscordId, _role(N_("Organisers"), N_("May run tournaments."))] = 0
    ping_role: Annotated[DiscordId, _role(N_("Tournament pings"), N_("Pinged when a sign-up opens."))] = 0
    champion_role: Annotated[
        DiscordId,
        _role(N_("Tournament champion"), N_("Passes to each tournament's winner."), Control.PRIZE_ROLE),
    ] = 0
    season_role: Annotated[
        DiscordId, _role(N_("Season champion"), N_("Passes to each season's winner."), Control.PRIZE_ROLE)
    ] = 0
    president_role: Annotated[
        DiscordId,
        _role(
            N_("Reigning President"), N_("Won the last match of three people or more."), Control.PRIZE_ROLE
        ),
    ] = 0
    scumbag_role: Annotated[
        DiscordId, _role(N_("Reigning Scumbag"), N_("Came last in that match."), Control.PRIZE_ROLE)
    ] = 0
    season_channel: Annotated[
        DiscordId, Setting(N_("Monthly seasons"), Control.POSTING_CHANNEL, page=None, needs=Needs.BOT)
    ] = 0
    """If this is set, seasons end monthly and their podiums are posted there."""

    time_zone: Annotated[
        str,
        Field(pattern=r"^([A-Za-z][A-Za-z0-9/_+-]{1,63})?$"),
        Setting(N_("Time zone"), Control.TIME_ZONE, page=None),
    ] = ""
    """Typed start times, weekly repeats, monthly seasons and the daily deal all use this time zone."""
    daily_hour: Annotated[
        int, Field(ge=0, lt=24), Setting(N_("New deals come at"), Control.HOUR, page=Page.DAILY)
    ] = 0
    daily_rules: Annotated[
        Literal["weekday", "house"],
        Setting(
            N_("Daily rules"),
            Control.MENU,
            choices={"weekday": N_("A game for each weekday"), "house": N_("The default rules")},
            page=Page.DAILY,
        ),
    ] = "weekday"
    daily_channel: Annotated[
        DiscordId,
        Setting(
            N_("Daily post"),
            Control.POSTING_CHANNEL,
            N_("With yesterday's top three."),
            page=Page.DAILY,
            needs=Needs.BOT,
        ),
    ] = 0
    weekly_channel: Annotated[
        DiscordId,
        Setting(
            N_("Weekly post"),
            Control.POSTING_CHANNEL,
            N_("Last week's champions, on Monday at noon."),
            page=Page.ACTIVITY,
            needs=Needs.BOT,
        ),
    ] = 0

    damaged: tuple[str, ...] = Field(default=(), exclude=True)
    """This names the fields above that could not be read, and is not stored."""
    locale_language: str = Field(default="", exclude=True)
    """This is the language that the server has in Discord's own settings, and is not stored."""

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

    def checked(self, name: str, value: object) -> Self:
        """Change one setting, and raise ValueError if the value is outside its type or its bounds."""
        return self.but(**{name: getattr(self.model_validate({name: value}), name)})

    def with_rule_set(self, new: RuleSet) -> Self:
        if self.find(new.id):
            return self.but(rule_sets=tuple(new if old.id == new.id else old for old in self.rule_sets))
        return self.but(rule_sets=(*self.rule_sets, new), next_id=new.id + 1)

    def localised(self, locale_language: str) -> Self:
        """Return the settings as members see them: unchanged house rules are the language's usual game."""
        seen = self.but(locale_language=locale_language)
        preset = _GAME_OF_LANGUAGE.get(seen.speaks)
        return (
            seen.with_rule_set(RuleSet(preset=preset)) if preset and self.rule_sets[0] == RuleSet() else seen
        )

    def edited(self, edit: Callable[[Self], Self], locale_language: str) -> Self:
        """Apply an edit to the localised settings.

        House rules that it does not change still follow the language.
        """
        seen = self.localised(locale_language)
        after = edit(seen).but(locale_language=self.locale_language)
        return after.with_rule_set(self.rule_sets[0]) if after.rule_sets[0] == seen.rule_sets[0] else after

    def without_rule_set(self, rule_set_id: int) -> Self:
        named = (rule_set for rule_set in self.named if rule_set.id != rule_set_id)
        default_id = HOUSE_RULES if self.default_id == rule_set_id else self.default_id
        return self.but(rule_sets=(self.rule_sets[0], *named), default_id=default_id)

    def reset(self) -> Self:
        """Reset the house rules, the default rules and the rights to change them, and keep the rest."""
        fresh = self.with_rule_set(RuleSet())
        return fresh.but(default_id=HOUSE_RULES, rights=DecreeRights(), hosts_may_edit=True)


SETTINGS: dict[str, Setting] = {
    name: each
    for name, field in ServerSettings.model_fields.items()
    for each in field.metadata
    if isinstance(each, Setting)
}
"""This holds the declaration of every stored field, by its name."""
PRIZE_ROLES = tuple(name for name, setting in SETTINGS.items() if setting.control is Control.PRIZE_ROLE)
