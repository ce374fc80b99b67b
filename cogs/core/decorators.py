"""How a cog's methods become commands, autocompletes and handlers of presses."""

from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, TypeAlias, TypeVar

from cogs.core.context import Context
from cogs.core.shared_ids import CustomId, P

Method = TypeVar("Method", bound=Callable[..., Coroutine[Any, Any, Any]])
Cog = TypeVar("Cog")
Handler: TypeAlias = Callable[Concatenate[Cog, Context, P], Coroutine[Any, Any, None]]


def slash(name: str, description: str) -> Callable[[Method], Method]:
    """Mark a method as `/president NAME`. It takes a `Context`, then the command's options."""
    return lambda method: _marked(method, "slash", (name, description))


def completes(command: str, option: str) -> Callable[[Method], Method]:
    """Mark a method as the autocomplete of a command's option."""
    return lambda method: _marked(method, "completes", (command, option))


def pressed(custom_id: CustomId[P]) -> Callable[[Handler[Cog, P]], Handler[Cog, P]]:
    """Mark a method as the handler of a button, menu or form. It takes a `Context`, then the id's values."""
    return lambda method: _marked(method, "pressed", custom_id)


def _marked(method: Method, mark: str, value: object) -> Method:
    vars(method)[mark] = value
    return method
