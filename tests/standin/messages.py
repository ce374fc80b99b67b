"""A message, and what can be read off it."""

import re
import time
from dataclasses import dataclass, field

from tests.standin.payloads import Json

_BUTTON, _TEXT, _BOX = 2, 10, 17
HAND_BUTTONS = ("move:", "complete:", "choose:", "choose_ranks:", "hint:", "pass_ahead:", "auto_pass:")
_ORDER_OF_RANKS = re.compile(r"^-# .* ((10|[2-9JQKA]) ){3}", re.MULTILINE)


@dataclass(slots=True, eq=False)
class Message:
    id: int
    data: Json
    viewer: int | None
    """The one user who sees it, if it is ephemeral."""
    changed_at: float = field(default_factory=time.monotonic)
    deleted: bool = False
    by_token: bool = False
    """Whether its latest edit came through a token."""
    text: str = ""
    buttons: list[Json] = field(default_factory=list)
    shows_play: bool = False
    """Hands and tables have a box, or are private with small print. Mentions and refusals do not."""

    def __post_init__(self) -> None:
        self._read()

    @property
    def holds_hand(self) -> bool:
        """Whether it has the order of ranks that goes under a player's cards, or a button of theirs."""
        return bool(_ORDER_OF_RANKS.search(self.text)) or any(
            button.get("custom_id", "").startswith(HAND_BUTTONS) for button in self.buttons
        )

    @property
    def actions(self) -> list[str]:
        """The names of the ids of its buttons."""
        return [button.get("custom_id", "").partition(":")[0] for button in self.buttons]

    def edit(self, body: Json) -> None:
        """No edit changes who sees it."""
        for key in ("content", "components"):
            if body.get(key) is not None:
                self.data[key] = body[key]
        self.changed_at = time.monotonic()
        self._read()

    def _read(self) -> None:
        components, texts, self.buttons = self.data["components"], list[str](), []
        _gather(components, texts, self.buttons)
        self.text = self.data["content"] or "\n".join(texts)
        boxed = any(component["type"] == _BOX for component in components)
        self.shows_play = boxed or (self.viewer is not None and "\n-# " in self.text)


def _gather(components: list[Json], texts: list[str], buttons: list[Json]) -> None:
    for component in components:
        if (kind := component["type"]) == _BUTTON:
            buttons.append(component)
        elif kind == _TEXT:
            texts.append(component["content"])
        elif "components" in component:
            _gather(component["components"], texts, buttons)
