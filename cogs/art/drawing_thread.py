"""Every picture is drawn in one thread, away from the event loop.

A thread keeps the memory that its largest picture took, so a pool of threads would keep it many times over.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVarTuple

Values = TypeVarTuple("Values")

_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="drawing")


async def drawn(draw: Callable[[*Values], bytes], *values: *Values) -> bytes:
    """Draw a picture in the caller's language, once those that were asked for earlier are done."""
    context = copy_context()
    return await asyncio.get_running_loop().run_in_executor(_THREAD, lambda: context.run(draw, *values))
