"""This module moves slow work to a thread, so that it does not block the event loop.

Nearly every action at a table takes less time than a round trip to a thread. So work starts on the event
loop, and is started again in a thread only when it reaches a step that is marked as slow.
"""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from engine.cards import size
from engine.views import SeatView

T = TypeVar("T")

_FEW_WILDS = 2
_trying = threading.local()


class _TooHeavy(Exception):
    pass


async def run(work: Callable[[], T]) -> T:
    """Run `work` on the event loop, and run it again in a thread if it calls `leave_loop`.

    The work must have no side effects before that call.
    """
    _trying.on_loop = True
    try:
        return work()
    except _TooHeavy:
        pass
    finally:
        _trying.on_loop = False
    return await asyncio.to_thread(work)


def leave_loop() -> None:
    """Make `run` restart the current work in a thread. This does nothing in a thread, or outside `run`."""
    if getattr(_trying, "on_loop", False):
        raise _TooHeavy


def leave_loop_for(view: SeatView) -> None:
    """Move the current work to a thread if the hand has many wild cards, which allow hundreds of plays."""
    if size(view.hand & view.public.board.rules.shapes.wilds) > _FEW_WILDS:
        leave_loop()
