"""What each screen was drawn from, and which refusal each explanation stands for.

With these a test can ask what a message shows without reading its words. This module only watches: the bot
draws and explains exactly as it would without it.
"""

import inspect
import sys
from enum import Enum
from functools import wraps

from simcord.components import walk_components

from bot.text import move_refusals, refusals
from cogs.core.components import Screen

_drawings = {}
"""The latest drawing of each screen, by its key."""
_new_drawings = []
"""Those that have not been put there yet, since most tests look for few."""
_refusals = {}
"""The code of each refusal that has been put into words, by those words."""


class Drawing:
    """A screen, the functions that drew it, and the arguments that were given to those named `*_screen`."""

    def __init__(self, screen, frame):
        self.screen, self.functions, self.given = screen, set(), {}
        while frame and not frame.f_code.co_flags & inspect.CO_COROUTINE:
            code = frame.f_code
            self.functions.add(code.co_name)
            if code.co_name.endswith("_screen") and frame.f_globals["__name__"].startswith("cogs."):
                values, names = frame.f_locals, code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
                self.given |= {name: values[name] for name in names}
            frame = frame.f_back

    def take_in(self, earlier):
        """A screen that holds the whole of an earlier one was drawn from what that one was, too."""
        held, inner = {id(part) for part in self.screen.components}, earlier.screen.components
        if inner and all(id(part) in held for part in inner):
            self.functions |= earlier.functions
            self.given = earlier.given | self.given


def _key(components, content):
    """What tells one screen from another, and is not changed on the way to Discord."""
    parts = (
        (part.get("content"), part.get("custom_id"), part.get("label"), bool(part.get("disabled")))
        for part in walk_components(components)
    )
    return (content or "", *parts)


def drawing_of(components, content):
    """The latest drawing of a message that has these components and this content, or None."""
    _drawings.update((_key(new.screen.components, new.screen.content), new) for new in _new_drawings)
    _new_drawings.clear()
    return _drawings.get(_key(components, content))


def refusal_in(text):
    """The words and the code of the refusal that a text explains, or two Nones."""
    found = [(words, code) for words, code in _refusals.items() if words in text]
    return max(found, key=lambda each: len(each[0]), default=(None, None))


def forget_drawings():
    _drawings.clear()
    _new_drawings.clear()
    _refusals.clear()


def _new_screen(screen, *arguments, plain=Screen.__init__, **named):
    plain(screen, *arguments, **named)
    drawing = Drawing(screen, sys._getframe(1))
    for earlier in _new_drawings[-2:]:
        drawing.take_in(earlier)
    _new_drawings.append(drawing)


def _new_user_error(error, words):
    """It has no code, so it is known by the name of the function that made it."""
    Exception.__init__(error, words)
    if not isinstance(_refusals.get(words), Enum):
        _refusals[words] = sys._getframe(1).f_code.co_name


def _watch(explain, code_of):
    @wraps(explain)
    def watched(error, *arguments):
        words = explain(error, *arguments)
        _refusals[words] = code_of(error)
        return words

    for name, module in list(sys.modules.items()):
        if name.startswith(("bot.", "cogs.")) and vars(module).get(explain.__name__) is explain:
            setattr(module, explain.__name__, watched)


Screen.__init__ = _new_screen
refusals.UserError.__init__ = _new_user_error
_watch(refusals.explain_refusal, lambda refusal: refusal.reason)
_watch(refusals.explain_option, type)
_watch(refusals.explain_storage, type)
_watch(move_refusals.explain_move, lambda illegal: illegal.fault)
