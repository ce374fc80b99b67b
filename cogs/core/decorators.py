"""How a cog's methods become commands, autocompletes and handlers of presses."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

Method = TypeVar("Method", bound=Callable[..., Coroutine[Any, Any, Any]])


def slash(name: str, description: str) -> Callable[[Method], Method]:
    """Mark a method as `/president NAME`. It takes a `Context`, then the command's options."""
    return lambda method: _marked(method, "slash", (name, description))


def completes(command: str, option: str) -> Callable[[Method], Method]:
    """Mark a method as the autocomplete of a command's option."""
    return lambda method: _marked(method, "completes", (command, option))


def pressed(method: Method) -> Method:
    """Mark a method as the answer to `press_id(its name, ...)`. Its annotations read the arguments."""
    return _marked(method, "pressed", True)


def _marked(method: Method, mark: str, value: object) -> Method:
    vars(method)[mark] = value
    return method
