"""Every command option and form field, sent by a client that ignores their declared limits.

The options are read from the bot's commands, and every id is tried as a form, so a new one is covered
without a change here. The tests of the limits and `benchmarks.stalls` both use this.
"""

from typing import Any, NamedTuple

import discord
import simcord
from simcord.components import walk_components

from tests.cogs.test_custom_ids import declared

LONGEST_OPTION, LONGEST_FIELD, LARGEST_NUMBER = 6000, 4000, 2**53 - 1
"""These are the most that Discord lets a client send."""
PATTERNS = ("9", "a", "2 ", "1h", "twos aces ", "\\*_", "🂡", "e\u0301\u200d", "\ufdfa", "1\n")
"""Each is repeated to fill a text. U+FDFA grows eighteenfold when it is normalised."""
WILD_RULES = {"jokers": 2, "jokers_wild": True, "wild_cards": ["2", "A"], "runs": True}
WILD_HAND = "2S 2H 2D 2C AS AH AD AC JK JK 3S 4H 5D 6C 7S 8H 9D 10C"

STRING, INTEGER = discord.AppCommandOptionType.string.value, discord.AppCommandOptionType.integer.value
COMMAND, AUTOCOMPLETE, SUBMIT = 2, 4, 5


class Option(NamedTuple):
    command: str
    declared: dict

    @property
    def name(self):
        return f"{self.command} {self.declared['name']}"

    def within(self):
        """Give the largest values that its limit allows."""
        if choices := self.declared.get("choices"):
            return [choices[-1]["value"]]
        if self.declared["type"] == STRING:
            return texts(self.declared["max_length"])
        return [self.declared["max_value"]]

    def beyond(self):
        """Give values from just past its limit to the largest that Discord allows."""
        if self.declared["type"] == STRING:
            return [*texts(LONGEST_OPTION), "9" * (self.declared.get("max_length", 0) + 1)]
        return [LARGEST_NUMBER, -LARGEST_NUMBER, self.within()[0] + 1]


class Form(NamedTuple):
    custom_id: str
    field: dict


def texts(length: int) -> list[str]:
    return [(pattern * length)[:length] for pattern in PATTERNS]


def options(club: Any) -> list[Any]:
    """Give each option that takes text or a number. The others are picked, and have no size."""
    bot = club.env.bot
    (group,) = bot.tree.get_commands()
    return [
        Option(command["name"], option)
        for command in group.to_dict(bot.tree)["options"]
        for option in command["options"]
        if discord.AppCommandOptionType(option["type"]).name in ("string", "integer", "number")
    ]


def every_id() -> list[str]:
    """Give each `custom_id` of the bot's by name. Any of them could be a form's."""
    return sorted(custom_id.name for custom_id in declared())


def send(member, kind, data):
    """Send an interaction. It is in flight until `club.settle()`."""
    club = member.club
    club.env.bot.services.router.limit.reset(member.id)
    record, payload = simcord.interactions.base_payload(
        club.env.backend,
        type=kind,
        channel_id=club.channel.id,
        guild_id=club.guild.id,
        user_id=member.id,
        data=data,
    )
    club.env.backend.emit("INTERACTION_CREATE", payload)
    return simcord.InteractionResult(club.env, record)


def send_option(member, option, value, kind=COMMAND):
    given = {"name": option.declared["name"], "type": option.declared["type"], "value": value}
    given |= {"focused": True} if kind == AUTOCOMPLETE else {}
    subcommand = {"name": option.command, "type": 1, "options": [given]}
    return send(member, kind, {"id": "1", "name": "president", "type": 1, "options": [subcommand]})


def send_form(member, form, typed):
    field = {"type": 4, "id": form.field.get("id", 2), "custom_id": "text", "value": typed}
    return send(
        member, SUBMIT, {"custom_id": form.custom_id, "components": [{"type": 18, "component": field}]}
    )


async def wild_table(club: Any) -> Any:
    """Give a manager who leads with ten wilds in hand."""
    boss = await club.house(boss=club.member("Boss", administrator=True), **WILD_RULES)
    await club.dealt(boss, "Ben", "Cy", hands=[WILD_HAND, "3H", "3D"])
    return boss


async def opened_forms(club: Any) -> tuple[Any, list[Form]]:
    """Give a manager, and the forms that they can open to type into: one of each kind."""
    boss = await club.house(
        boss=club.member("Boss", administrator=True), powers=[{"rank": "9", "effect": "skip"}]
    )
    await boss.slash("tournament", name="Cup")
    club.rng.dealt = 6
    _, ben, _ = await club.dealt(boss, "Ben", "Cy", hands=["9S 9H", "3S 4S", "3H 4H"])
    await boss.slash("play", cards="9 9")
    openers = (
        *("ask_name:1", "ask_option:1:titles", "ask_option:1:points", "ask_option:1:rounds"),
        *("ask_power_name:1:9:0:skip", "ask_proclamation:1:1", "plan_name:1", "plan_start:1"),
        *("type_time_zone:server", f"ask_why:hide:{ben.id}:0:0"),
    )
    forms = []
    for opener in openers:
        answer = await boss.press_id(opener)
        modal = boss.result.modal
        assert modal, f"{opener} opened no form: {answer}"
        (field,) = (part for part in walk_components(modal["components"]) if part["type"] == 4)
        forms.append(Form(modal["custom_id"], field))
    return boss, forms
