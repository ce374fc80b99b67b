"""How fast one user may press."""

import time

PRESS_BURST = 100
PRESSES_A_SECOND = 2
_MOST_TRACKED = 10_000


class PressLimit:
    """A bucket of presses for each user, far deeper than any game needs."""

    def __init__(self) -> None:
        self._full_at: dict[int, float] = {}

    def allows(self, user_id: int) -> bool:
        now = time.monotonic()
        if len(self._full_at) > _MOST_TRACKED:
            self._full_at = {user: at for user, at in self._full_at.items() if at > now}
        full_at = max(self._full_at.get(user_id, now), now) + 1 / PRESSES_A_SECOND
        if full_at - now > PRESS_BURST / PRESSES_A_SECOND:
            return False
        self._full_at[user_id] = full_at
        return True

    def forgive(self, user_id: int) -> None:
        """A move was accepted: that is playing, however fast."""
        self._full_at.pop(user_id, None)
