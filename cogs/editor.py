"""The option editor's presses, for whichever target they name."""

import re
import unicodedata

from cogs.delivery.call import Call
from cogs.drafts import target_of
from cogs.locales import _
from cogs.screens.editor import group_screen, option_field, option_screen, order_screen
from cogs.screens.forms import form
from cogs.screens.kit import press_id
from cogs.topic import Topic, pressed
from cogs.words.escaping import one_line
from cogs.words.rule_texts import RULE_TEXTS
from engine.cards import RANK_NAMES, RANKS
from engine.options import BadOption, Options, Value, choices
from engine.rules import CATALOGUE
from engine.rules.rule import Group


class Editor(Topic):
    @pressed
    async def edit_home(self, call: Call, target: str) -> None:
        await target_of(self, call, target).show_home()

    @pressed
    async def edit_group(self, call: Call, target: str) -> None:
        await self.show_group(call, target, Group(call.values[0]))

    @pressed
    async def show_group(self, call: Call, target: str, group: Group) -> None:
        draft = await target_of(self, call, target).read()
        await call.show(lambda look: group_screen(draft, group, look))

    @pressed
    async def edit_option(self, call: Call, target: str, key: str) -> None:
        draft = await target_of(self, call, target).read()
        await call.show(lambda look: option_screen(draft, key, look))

    @pressed
    async def switch_option(self, call: Call, target: str, key: str, on: int) -> None:
        await self._set(call, target, key, bool(on))

    @pressed
    async def pick_option(self, call: Call, target: str, key: str) -> None:
        await self._set(call, target, key, choices(key)[int(call.values[0])])

    @pressed
    async def pick_cards(self, call: Call, target: str, key: str, _menu: int) -> None:
        added, removed = (" ".join(values).split() for values in call.ticks())

        def changes(options: Options) -> dict[str, object]:
            held = options.trumps if key == "trumps" else options.wild_cards
            return {key: tuple(dict.fromkeys([name for name in held if name not in removed] + added))}

        await target_of(self, call, target).change(changes)
        await self.edit_option(call, target, key)

    @pressed
    async def order_ranks(self, call: Call, target: str, code: str) -> None:
        placed = [int(digit, 16) for digit in code]
        if len(placed) == len(RANKS):
            await self._set(call, target, "rank_order", tuple(RANK_NAMES[rank] for rank in placed))
        else:
            draft = await target_of(self, call, target).read()
            await call.show(lambda look: order_screen(draft, placed))

    @pressed
    async def ask_option(self, call: Call, target: str, key: str) -> None:
        draft = await target_of(self, call, target).read()
        field = option_field(draft.options, key)
        await call.ask(form(press_id("type_option", target, key), _(RULE_TEXTS[key].name), field))

    @pressed
    async def type_option(self, call: Call, target: str, key: str) -> None:
        await target_of(self, call, target).read()
        await self._set(call, target, key, _typed_value(key, call.typed))

    async def _set(self, call: Call, target: str, key: str, value: Value) -> None:
        await target_of(self, call, target).change(lambda options: {key: value})
        await self.show_group(call, target, CATALOGUE[key].group)


def _typed_value(key: str, typed: str) -> Value:
    if key == "titles":
        titles = [title for line in typed.splitlines() if (title := one_line(line, 200))]
        return (*titles[:2], "", *titles[2:]) if len(titles) == 5 else tuple(titles)
    words = re.split(r"[\s,、]+", unicodedata.normalize("NFKC", typed).replace("−", "-").strip(" ,"))
    try:
        numbers = tuple(map(int, words))
    except ValueError:
        raise BadOption(key) from None
    return numbers if key == "points" or len(numbers) > 1 else numbers[0]
