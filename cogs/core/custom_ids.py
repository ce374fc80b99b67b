"""A `custom_id` as a typed function, which ties a button to its handler."""

import inspect
from collections.abc import Callable, Sequence
from typing import Generic, ParamSpec

P = ParamSpec("P")


class CustomId(Generic[P]):
    """Decorates an empty function, whose name and parameters are the id's: `move:7:31:+ab`.

    A screen calls it to make the id, and a cog answers it with `@pressed(it)`. Messages outlive upgrades,
    so one that has been released keeps its name and its parameters for good.
    """

    def __init__(self, form: Callable[P, None]) -> None:
        self.name = form.__name__
        self._types = [parameter.annotation for parameter in inspect.signature(form).parameters.values()]

    def __call__(self, *values: P.args, **_: P.kwargs) -> str:
        return ":".join(map(str, (self.name, *values)))

    def read(self, texts: Sequence[str]) -> list[object]:
        """The values again. Raises ValueError if they are not this id's."""
        return [kind(text) for kind, text in zip(self._types, texts, strict=True)]
