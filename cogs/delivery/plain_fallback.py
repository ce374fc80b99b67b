"""When a message that is edited again and again goes without emojis and without users' words."""

from bot.text.render_options import PLAIN, RenderOptions

_MOST_PLAIN_WRITES = 16


class PlainFallback:
    """A screen that Discord rejects is sent again plainly, and the next one is tried in full.

    A name that AutoMod blocks would have every screen rejected. So each rejection in a row doubles the number
    of plain writes that follow it.
    """

    def __init__(self) -> None:
        self._left = self._next = 0

    @property
    def is_on(self) -> bool:
        return self._left > 0

    def render(self, usual: RenderOptions) -> RenderOptions:
        return PLAIN if self.is_on else usual

    def rejected(self) -> bool:
        """Take in a rejection. Gives False if the screen was plain already."""
        if self.is_on:
            return False
        self._left = self._next = min(2 * self._next, _MOST_PLAIN_WRITES) or 1
        return True

    def written(self) -> None:
        if self.is_on:
            self._left -= 1
        else:
            self._next = 0
