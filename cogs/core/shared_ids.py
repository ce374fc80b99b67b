"""This module defines typed `custom_id`s, and declares the ids that more than one feature uses."""

import inspect
from collections.abc import Callable, Sequence
from typing import Generic, ParamSpec

from bot.text.locales import _, pgettext
from cogs.core.components import Component, button

P = ParamSpec("P")


class CustomId(Generic[P]):
    """This declares a `custom_id` from an empty function's name and parameters, as in `move:7:31:+ab`.

    A screen calls it to make the id, and a cog handles it with `@pressed(it)`. If an old message has an id
    that no longer exists, the router says that the button is gone.
    """

    def __init__(self, form: Callable[P, None]) -> None:
        self.name = form.__name__
        self._types = [parameter.annotation for parameter in inspect.signature(form).parameters.values()]

    def __call__(self, *values: P.args, **_: P.kwargs) -> str:
        return ":".join(map(str, (self.name, *values)))

    def read(self, texts: Sequence[str]) -> list[object]:
        """Parse the values in a pressed id. Raise ValueError if they do not fit this id's parameters."""
        return [kind(text) for kind, text in zip(self._types, texts, strict=True)]


@CustomId
def edit_group(target: str, /) -> None: ...


@CustomId
def rule_page(page: int, /) -> None: ...


@CustomId
def ask_to_end_season(season: int, /) -> None: ...


@CustomId
def monthly_seasons() -> None: ...


@CustomId
def past_standings(tournament_id: int, /) -> None: ...


@CustomId
def host_controls(table_id: int, /) -> None: ...


@CustomId
def moderate_table(table_id: int, /) -> None: ...


@CustomId
def moderate_matches(user_id: int, newest: int, /) -> None: ...


@CustomId
def remove_at_once(table_id: int, number: int, /) -> None: ...


@CustomId
def self_test() -> None: ...


@CustomId
def server() -> None: ...


@CustomId
def pick_setting(name: str, /) -> None: ...


@CustomId
def switch_setting(name: str, on: int, /) -> None: ...


@CustomId
def my_table(tournament_id: int, /) -> None: ...


@CustomId
def tournament_rules(tournament_id: int, page: int, /) -> None: ...


@CustomId
def add_power(target: str, /) -> None: ...


@CustomId
def review(match_id: int, number: int, /) -> None:
    """This button opens the user's own review of a round. With round 0 it offers a choice of rounds."""


@CustomId
def practice() -> None: ...


@CustomId
def practice_rules(table_id: int, page: int, /) -> None: ...


@CustomId
def daily() -> None: ...


@CustomId
def ladder(rung: int, /) -> None:
    """This shows a rung of the ladder. With 0, it shows the one that the presser has reached."""


@CustomId
def play_rung(rung: int, /) -> None: ...


@CustomId
def daily_settings() -> None: ...


@CustomId
def daily_rules(day: int, page: int, /) -> None: ...


@CustomId
def daily_result(table_id: int, /) -> None: ...


@CustomId
def accuracy() -> None: ...


@CustomId
def drill() -> None: ...


@CustomId
def more() -> None: ...


@CustomId
def command(name: str, /) -> None:
    """This button does what `/president NAME` does with no options."""


@CustomId
def organise(tournament_id: int, /) -> None: ...


@CustomId
def vote_to_stop(table_id: int, /) -> None: ...


@CustomId
def ask_to_overrule(table_id: int, /) -> None:
    """This button asks a moderator to confirm before they stop other people's match."""


@CustomId
def give_reason(act_id: int, /) -> None: ...


@CustomId
def ask_for_reason(act_id: int, /) -> None: ...


@CustomId
def rulings(match_id: int, tournament_id: int, page: int, /) -> None:
    """This button lists the moderators' rulings on a match or a tournament, with their reasons."""


@CustomId
def time_zone(then: str, /) -> None:
    """This button asks for the server's time zone. `then` is the next screen's id, with dots for colons."""


@CustomId
def pick_time_zone(then: str, /) -> None: ...


@CustomId
def type_time_zone(then: str, /) -> None: ...


def more_menu_button() -> Component:
    return button(pgettext("menu", "More"), more())


def ladder_button() -> Component:
    return button(_("Ladder"), ladder(0))


def drill_button() -> Component:
    # Translators: a button that asks a player the positions of their own past mistakes.
    return button(_("Drill"), drill())
