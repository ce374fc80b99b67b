"""This module builds screens out of Discord's message components: text, buttons, menus and panels."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple, TypeAlias, TypeVar

import orjson
from discord.utils import as_chunks

from bot.text.locales import _, pgettext, speaking
from bot.text.phrases import lines
from bot.text.render_options import RenderOptions

Component: TypeAlias = dict[str, Any]

ROW_WIDTH = 5
MOST_OPTIONS = 25
LONGEST_LABEL = 80
LONGEST_OPTION = 100
MOST_TEXT = 4000
TEXT_FIELD = "text"
"""This is the `custom_id` of a form's text field."""

# This character makes a suit show as text. As emojis, black suits vanish on the dark theme, and red suits
# vanish on a green button.
_TEXT_PRESENTATION = "\ufe0e"


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Colour(IntEnum):
    FELT = 0x2E8B57
    TURN = 0x5865F2
    REVOLUTION = 0xE03C31
    GOLD = 0xF1C40F
    QUIET = 0x80848E


class Upload(NamedTuple):
    name: str
    content: bytes
    description: str | None = None


@dataclass(frozen=True, repr=False)
class Screen:
    components: list[Component]
    uploads: tuple[Upload, ...] = ()
    content: str = ""
    """This is the message's ordinary text. A screen that has any may hold only rows of controls."""

    @cached_property
    def digest(self) -> int:
        """Return a hash of the screen, so that an unchanged screen can be recognised without keeping it."""
        return hash((orjson.dumps(self.components), self.content))


def controls_in(components: Iterable[Component]) -> Iterator[Component]:
    """Yield every button and menu that has a `custom_id`, however deeply it is nested."""
    for component in components:
        if "custom_id" in component:
            yield component
        yield from controls_in(component.get("components", ()))
        if "accessory" in component:
            yield from controls_in([component["accessory"]])


Draw: TypeAlias = Callable[[RenderOptions], Screen]
"""This is a function that draws a screen, so that a rejected screen can be drawn again as plain text."""


def in_language(language: str, draw: Draw, render: RenderOptions) -> Screen:
    with speaking(language):
        return draw(render)


class Option(NamedTuple):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


def text(content: str) -> Component | None:
    return {"type": 10, "content": _with_text_suits(content, "♠♣")} if content else None


def divider() -> Component:
    return {"type": 14}


def button(label: str, custom_id: str, style: Style = Style.GREY, disabled: bool = False) -> Component:
    return {
        "type": 2,
        "style": int(style),
        "label": _cut(label, LONGEST_LABEL),
        "custom_id": custom_id,
        "disabled": disabled,
    }


def link_button(label: str, address: str) -> Component:
    return {"type": 2, "style": 5, "label": _cut(label, LONGEST_LABEL), "url": address}


def channel_address(guild_id: int, channel_id: int) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}"


def row(*buttons: Component | None) -> Component | None:
    present = [item for item in buttons if item]
    return {"type": 1, "components": present} if present else None


def rows(buttons: Iterable[Component | None]) -> list[Component]:
    return [{"type": 1, "components": each} for each in as_chunks(filter(None, buttons), ROW_WIDTH)]


def select(
    custom_id: str, placeholder: str, options: Sequence[Option], least: int = 1, most: int = 1
) -> Component:
    """Build a select menu inside its own action row."""
    items = [
        {"label": _cut(option.label, LONGEST_OPTION), "value": option.value, "default": option.chosen}
        | ({"description": _cut(option.description, LONGEST_OPTION)} if option.description else {})
        for option in options
    ]
    menu = {"type": 3, "custom_id": custom_id, "placeholder": placeholder, "options": items}
    return {"type": 1, "components": [menu | {"min_values": least, "max_values": min(most, len(items))}]}


def jump_menu(custom_id: str, placeholder: str, options: Sequence[Option]) -> Component:
    """Build a menu that turns to another page. Nothing in it is ticked, so its placeholder stays in view."""
    return select(custom_id, placeholder, [option._replace(chosen=False) for option in options])


def member_select(custom_id: str, placeholder: str, most: int = 1) -> Component:
    menu = {"type": 5, "custom_id": custom_id, "placeholder": placeholder, "max_values": most}
    return {"type": 1, "components": [menu]}


def channel_select(custom_id: str, placeholder: str, chosen: Iterable[int]) -> Component:
    """Build a menu of the channels in which tables, or threads for tables, can open."""
    menu = {
        "type": 8,
        "custom_id": custom_id,
        "placeholder": placeholder,
        "channel_types": [0, 2, 5, 15],
        "default_values": [{"id": str(channel), "type": "channel"} for channel in chosen],
    }
    return {"type": 1, "components": [menu | {"min_values": 0, "max_values": MOST_OPTIONS}]}


def text_channel_select(custom_id: str, placeholder: str, chosen: int) -> Component:
    """Build a menu for choosing one channel to post in, or none."""
    (menu,) = channel_select(custom_id, placeholder, [chosen] if chosen else [])["components"]
    return {"type": 1, "components": [menu | {"channel_types": [0, 5], "max_values": 1}]}


def role_select(custom_id: str, placeholder: str, chosen: int) -> Component:
    """Build a menu for choosing one role, or none."""
    shown = [{"id": str(chosen), "type": "role"}] if chosen else []
    menu = {"type": 6, "custom_id": custom_id, "placeholder": placeholder, "default_values": shown}
    return {"type": 1, "components": [menu | {"min_values": 0, "max_values": 1}]}


def switch(set_to: Callable[[int], str], on: bool, name: str = "") -> Component:
    """Build a button that shows whether a setting is on, and toggles it when pressed.

    A tick marks it as on, because blue is kept for a screen's next step. With a `name`, the button needs
    no text beside it.
    """
    state = pgettext("setting", "On") if on else pgettext("setting", "Off")
    label = _("{rule}: {sentence}").format(rule=name, sentence=state) if name else state
    return button(label, set_to(int(not on))) | ({"emoji": {"name": "✅"}} if on else {})


def labelled(*menu_rows: Component | None) -> list[Component | None]:
    """Put a label above each of these menus in which a chosen option hides the placeholder."""
    parts = []
    for menu_row in filter(None, menu_rows):
        (menu,) = menu_row["components"]
        if menu.get("default_values") or any(option["default"] for option in menu.get("options", ())):
            parts.append(text(f"**{menu['placeholder']}**"))
        parts.append(menu_row)
    return parts


def beside(content: str, control: Component) -> Component:
    return {"type": 9, "components": [text(content)], "accessory": control}


def with_avatar(content: str, url: str | None) -> Component | None:
    """Build text with a thumbnail at its right. The thumbnail takes a quarter of a phone's width."""
    return beside(content, {"type": 11, "media": {"url": url}}) if url and content else text(content)


def picture(upload: Upload | None) -> Component | None:
    if upload is None:
        return None
    return {
        "type": 12,
        "items": [{"media": {"url": f"attachment://{upload.name}"}, "description": upload.description}],
    }


def file_screen(content: str, upload: Upload) -> Screen:
    attached = {"type": 13, "file": {"url": f"attachment://{upload.name}"}}
    return panel(Colour.QUIET, text(content), attached, upload=upload)


def panel(colour: Colour, *parts: Component | None, upload: Upload | None = None) -> Screen:
    """Build a screen inside one coloured box, leaving out the parts that are None."""
    box = {"type": 17, "accent_color": int(colour), "components": [part for part in parts if part]}
    return unboxed(box, upload=upload)


def unboxed(*parts: Component | None, upload: Upload | None = None) -> Screen:
    """Build a screen with no box around it, which on a phone saves 50 pixels of height and 37 of width."""
    return Screen([part for part in parts if part], (upload,) if upload else ())


def note(content: str, *buttons: Component) -> Screen:
    """Build a screen of a line or two of text and any buttons, with no box."""
    return unboxed(text(content), row(*buttons))


def plain_message(content: str, *buttons: Component) -> Screen:
    """Build a screen of ordinary message text, which a phone's notification can show, and buttons."""
    return Screen(rows(buttons), content=content)


def pages(lines: Iterable[str], room: int = MOST_TEXT - 500) -> list[str]:
    """Gather lines into as few pages as will hold them."""
    filled = [""]
    for line in lines:
        if len(filled[-1]) + len(line) >= room:
            filled.append("")
        filled[-1] += line + "\n"
    return [page.rstrip() for page in filled]


def _with_text_suits(content: str, signs: str) -> str:
    for sign in signs:
        content = content.replace(sign, sign + _TEXT_PRESENTATION)
    return content


def _cut(label: str, longest: int) -> str:
    label = _with_text_suits(label, "♠♣♥♦")
    return label if len(label) <= longest else label[: longest - 1] + "…"


T = TypeVar("T")


def split(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Split items into the fewest parts of at most `most` items, as evenly as possible."""
    count = ceil(len(items) / most)
    return [items[len(items) * part // count : len(items) * (part + 1) // count] for part in range(count)]


def more_button(turn_to: Callable[[int], str], page: int, count: int) -> Component | None:
    """Build a button that turns to the next of `count` pages, and from the last page to the first."""
    return button(_("More"), turn_to((page + 1) % count)) if count > 1 else None


def menus(
    id_of: Callable[[int], str], placeholder: str, options: Sequence[Option], least: int = 1, most: int = 1
) -> list[Component]:
    """Build as many menus as the options need. `id_of` gives each menu's `custom_id`, counting from 0."""
    parts = split(options, MOST_OPTIONS)
    return [
        select(
            id_of(index),
            f"{placeholder} {index + 1}/{len(parts)}" if len(parts) > 1 else placeholder,
            part,
            least,
            most,
        )
        for index, part in enumerate(parts)
    ]


def confirmation_screen(
    question: str, loss: str, *, label: str, confirm_id: str, back_id: str, back_label: str = ""
) -> Screen:
    """Draw a question, what would be lost, a red button that goes ahead and a grey one that does not.

    The question may stay on the screen for days, so `confirm_id` should name the thing that was asked about.
    Its handler can then ask again if something else would be lost by that time.
    """
    return panel(
        Colour.REVOLUTION,
        text(lines(question, loss)),
        row(button(label, confirm_id, Style.RED), button(back_label or _("Back"), back_id)),
    )
