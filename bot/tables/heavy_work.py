"""Work that could hold up the event loop is moved to a thread.

Nearly every action at a table takes less time than a thread's round trip, and only its own steps know when
it will not. So work starts on the loop, and a heavy step has it started again in a thread.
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
    """Do some work, in a thread if it proves heavy. It must change nothing before its first heavy step."""
    _trying.on_loop = True
    try:
        return work()
    except _TooHeavy:
        pass
    finally:
        _trying.on_loop = False
    return await asyncio.to_thread(work)


def leave_loop() -> None:
    """Mark the start of a heavy step. It does nothing in a thread, or outside `run`."""
    if getattr(_trying, "on_loop", False):
        raise _TooHeavy


def leave_loop_for(view: SeatView) -> None:
    """Mark the start of work on a hand, which is heavy if it holds many wilds: ten make hundreds of plays."""
    if size(view.hand & view.public.board.rules.shapes.wilds) > _FEW_WILDS:
        leave_loop()
