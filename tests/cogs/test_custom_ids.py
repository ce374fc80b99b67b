"""Each declared `custom_id` has a name of its own, and exactly one handler."""

import inspect
import pkgutil
from collections import Counter
from importlib import import_module

import cogs
from cogs.core.shared_ids import CustomId


def declared():
    modules = (import_module(found.name) for found in pkgutil.walk_packages(cogs.__path__, "cogs."))
    return {value for module in modules for value in vars(module).values() if isinstance(value, CustomId)}


def test_no_two_ids_share_a_name():
    names = Counter(custom_id.name for custom_id in declared())
    assert {"move", "edit_group", "lock"} <= names.keys()
    assert [name for name, count in names.items() if count > 1] == []


async def test_each_id_has_exactly_one_handler(club):
    # By name, since loading an extension runs its package afresh.
    handled = Counter(
        method.pressed.name
        for cog in club.env.bot.cogs.values()
        for _, method in inspect.getmembers(cog, inspect.iscoroutinefunction)
        if hasattr(method, "pressed")
    )
    assert handled == {custom_id.name: 1 for custom_id in declared()}
