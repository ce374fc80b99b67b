"""A message as a test sees it: its controls by what they do, what it was drawn from, and its words.

A control is named by its id, such as "rules". Where a screen has several of one id, values from the id
follow in their order, as in "switch_option:eight_kill". A button's label names it too.
"""

import pkgutil
import re
from functools import cache, cached_property
from importlib import import_module
from itertools import takewhile
from types import SimpleNamespace

import orjson
import simcord
from simcord.components import walk_components

import cogs
from bot.tables.states import Phase, Presence
from bot.tables.views import HandView, TableView
from bot.text.cards import card_label, play_label
from bot.text.render_options import RenderOptions
from cogs.art.emojis import face_name, icon_name
from cogs.art.face_art import FACES
from cogs.art.icon_art import ICONS
from cogs.core.shared_ids import CustomId
from cogs.table_screens.card_codes import read_move_code
from engine.cards import CARD_NAMES
from engine.events import Kind
from tests.drawings import drawing_of, refusal_in
from tests.standin.messages import HAND_BUTTONS

ROW, BUTTON, TEXT, THUMBNAIL, GALLERY, FILE, BOX = 1, 2, 10, 11, 12, 13, 17
MENUS = (3, 5, 6, 8)
GREEN = 3
EPHEMERAL = 64
STYLES = {1: "blue", 3: "green", 4: "red", 5: "link"}
STANDARD = {icon_name(standard): standard for standard in ICONS} | {face_name(name): "🤖" for name in FACES}
CARD = re.compile(r"<:(\w+)_\d+:\d+>|((?:10|[2-9JQKA])[♣♦♥♠]|🃏)")


def plain(text):
    """Each of our icons is read as the emoji that it stands for, and no space or sign is a special one."""
    text = re.sub(r"<:(\w+):\d+>", lambda emoji: STANDARD.get(emoji[1], emoji[0]), text)
    return text.replace("\ufe0e", "").replace("\u00a0", " ")


def cards_in_text(text):
    """The labels of the cards in a text, in order, whether they are pictures or letters."""
    return [
        label or card_label(CARD_NAMES.index(name))
        for name, label in CARD.findall(text)
        if label or name in CARD_NAMES
    ]


def name_of(player):
    """A person's name as it is stored, or a computer's name without its mark."""
    return player.name if player.is_human else RenderOptions().name(player).split()[-1]


def defined_in_cogs():
    modules = (import_module(found.name) for found in pkgutil.walk_packages(cogs.__path__, "cogs."))
    return [(name, value) for module in modules for name, value in vars(module).items()]


@cache
def _id_names():
    return {value.name for _, value in defined_in_cogs() if isinstance(value, CustomId)}


@cache
def _function_names():
    return {name for name, value in defined_in_cogs() if callable(value)}


def does(control, action):
    name, *values = control.get("custom_id", "").split(":")
    wanted, *wanted_values = action.split(":")
    rest = iter(values)
    return name == wanted and all(value in rest for value in wanted_values)


def move_of(button):
    """The move that a button makes, or None."""
    name, *values = button.get("custom_id", "").split(":")
    return read_move_code(values[2]) if name in ("move", "complete", "lesson_move") else None


class Seen:
    """A message as it stood when it was looked at."""

    def __init__(self, env, stored):
        self._env, self._message = env, stored
        self.id = stored.id
        self.private = stored.is_ephemeral
        self._stored, self._content = stored.components, stored.content
        self.colour = stored.components[0].get("accent_color") if stored.components else None

    @property
    def message(self):
        return simcord.ResponseMessage(self._env, self._message)

    # Its controls.

    @cached_property
    def components(self):
        written = orjson.dumps(self._stored).decode().replace("\ufe0e", "").replace("\u00a0", " ")
        return list(walk_components(orjson.loads(written)))

    @cached_property
    def buttons(self):
        return [part for part in self.components if part["type"] == BUTTON]

    @cached_property
    def menus(self):
        """Its menus, by their placeholders."""
        return {part.get("placeholder"): part for part in self.components if part["type"] in MENUS}

    @cached_property
    def controls(self):
        """The buttons and menus that are not disabled."""
        return [part for part in self.components if "custom_id" in part and not part.get("disabled")]

    @property
    def actions(self):
        """The names of the ids of its controls."""
        return [control["custom_id"].split(":")[0] for control in self.controls]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons if not button.get("disabled")]

    @property
    def plays(self):
        """The labels of its green buttons."""
        return [button["label"] for button in self.buttons if button["style"] == GREEN]

    @property
    def moves(self):
        """The moves that its buttons make, as a record writes them, such as "9H 9S" and "pass"."""
        return [str(move) for control in self.controls if (move := move_of(control))]

    def offers(self, action):
        """Whether a control that is not disabled does this. A name that no id has is a mistake."""
        assert action.split(":")[0] in _id_names(), f"there is no id {action!r}"
        return any(does(control, action) for control in self.controls)

    def button(self, action):
        """The first button that does this or has this label. One that can be pressed comes first."""
        found = [
            button
            for button in self.buttons
            if button["label"] == action or does(button, action) or str(move_of(button)) == action
        ]
        assert found, f"no {action!r} in:\n{self!r}"
        return min(found, key=lambda button: bool(button.get("disabled")))

    def id_of(self, action):
        return self.button(action)["custom_id"]

    def menu(self, action, *values):
        """The first menu that does this or has this placeholder, and that offers these values."""
        for placeholder, menu in self.menus.items():
            offered = [option[key] for option in menu.get("options", []) for key in ("value", "label")]
            if (placeholder == action or does(menu, action)) and (
                "options" not in menu or all(value in offered for value in values)
            ):
                return menu
        raise AssertionError(f"no menu {action!r} with {values} in:\n{self!r}")

    def options(self, action):
        """The values that the menus which do this offer."""
        self.menu(action)
        menus = (menu for menu in self.menus.values() if does(menu, action))
        return [option["value"] for menu in menus for option in menu["options"]]

    def chosen(self, action):
        """The values that are ticked in the menus which do this."""
        self.menu(action)
        menus = (menu for menu in self.menus.values() if does(menu, action))
        return [option["value"] for menu in menus for option in menu["options"] if option.get("default")]

    # What it was drawn from.

    @cached_property
    def _drawing(self):
        return drawing_of(self._stored, self._content)

    def drawn_by(self, function):
        """Whether the function of this name, such as "lobby_screen", drew it."""
        assert function in _function_names(), f"there is no function {function!r}"
        return self._drawing is not None and function in self._drawing.functions

    @property
    def given(self):
        """The arguments of the functions that drew it."""
        return SimpleNamespace(**(self._drawing.given if self._drawing else {}))

    @property
    def view(self):
        """The view that it was drawn from, or None."""
        given = vars(self.given)
        return given.get("view") or given.get("table")

    @property
    def table(self):
        """The view of the table that it shows, alone or behind a hand."""
        view = self.view if isinstance(self.view, TableView) else getattr(self.view, "table", None)
        assert isinstance(view, TableView), f"it shows no table:\n{self!r}"
        return view

    @property
    def is_hand(self):
        return isinstance(self.view, HandView)

    @property
    def holds_hand(self):
        """Whether it was drawn from what one player alone may know, or has a button of theirs."""
        return self.is_hand or any(
            button.get("custom_id", "").startswith(HAND_BUTTONS) for button in self.buttons
        )

    @property
    def is_table(self):
        """Whether it is a table's own message: a lobby, a round, a result or a podium."""
        return not self.private and any(map(self.drawn_by, ("table_screen", "closing_screen", "past_screen")))

    @property
    def phase(self):
        return self.table.phase

    @property
    def round_number(self):
        return self.table.round_number

    @property
    def paused(self):
        return self.table.paused

    @property
    def players(self):
        """The names of those at its table."""
        return [name_of(player) for player in self.table.members]

    @property
    def host(self):
        return name_of(self.table.player(self.table.host))

    @property
    def awaited(self):
        """The names of those whom its round waits for."""
        return [name_of(self.table.at_seat(seat)) for seat in self.table.round.board.to_act()]

    @property
    def winner(self):
        """The name of the winner whom its podium shows, or None."""
        is_podium = self.phase is Phase.CLOSED and not self.drawn_by("past_screen")
        return name_of(self.table.winner) if is_podium and self.table.winner else None

    @property
    def standings(self):
        """The names on its podium, best first."""
        return [name_of(standing.player) for standing in self.table.standings]

    @property
    def finishing_order(self):
        """The names of those who are out of its round, or once that is over of everyone, best first."""
        table = self.table
        if self.phase is Phase.PLAYING:
            return [name_of(table.at_seat(seat)) for seat in table.round.board.out]
        return [name_of(table.player(number)) for number in table.match.order]

    @property
    def moves_made(self):
        return len(self.table.sources)

    @property
    def pile(self):
        """Who played the cards to beat, and those cards. It must show them."""
        round_ = self.table.round
        assert round_.board.pile, f"it has no pile:\n{self!r}"
        return self._shown(next(each for each in reversed(round_.events) if each.play == round_.board.pile))

    @property
    def last_play(self):
        """Who played last and with which cards, even if the pile has cleared since. It must show them."""
        return self._shown(next(event for event in reversed(self.table.round.events) if event.play))

    def _shown(self, played):
        assert {card_label(face.card) for face in played.play.faces} <= set(self.cards), self
        return name_of(self.table.at_seat(played.seat)), plain(play_label(played.play))

    @property
    def passed(self):
        """The names of those who have passed since the last play."""
        since = takewhile(lambda event: not event.play, reversed(self.table.round.events))
        return [name_of(self.table.at_seat(event.seat)) for event in since if event.kind is Kind.PASSED][::-1]

    @property
    def seat(self):
        """The view of its reader's seat, if it is a hand in a round that is being played."""
        shows_seat = self.is_hand and self.phase is Phase.PLAYING and self.view.player.is_member
        return self.view.seat if shows_seat and not self.drawn_by("leave_screen") else None

    @property
    def holds_cards(self):
        """Whether it is a hand that shows its reader's cards."""
        held = {card_label(card) for card in self.seat.cards()} if self.seat else set()
        return bool(held) and held <= set(self.cards)

    @property
    def my_turn(self):
        """Whether it is a hand whose reader is to play or pass."""
        seat = self.seat
        return bool(seat and seat.to_act and not seat.debt and self.view.player.presence is Presence.HERE)

    @property
    def leads(self):
        return self.my_turn and self.seat.public.board.pile is None

    @property
    def owes(self):
        """How many cards or ranks its reader must give, discard or name."""
        return self.seat.debt.cards if self.seat and self.seat.debt else 0

    @property
    def is_out(self):
        return self.seat is not None and not self.seat.hand

    @property
    def refusal(self):
        """The code of the refusal that it explains, or None.

        That is a `Reason`, a move's `Fault`, the class of another error, or for a `UserError` the name of the
        function that raised it.
        """
        return refusal_in("\n".join(self._texts))[1]

    # Its words.

    @cached_property
    def _texts(self):
        parts = (part["content"] for part in walk_components(self._stored) if part["type"] == TEXT)
        return [text.replace("\ufe0e", "") for text in (self._content, *parts) if text]

    @cached_property
    def text(self):
        return plain("\n".join(self._texts))

    @property
    def cards(self):
        return cards_in_text(self.text)

    @property
    def mentioned(self):
        """The ids of the users whom its text mentions."""
        return [int(user_id) for user_id in re.findall(r"<@(\d+)>", self.text)]

    def shows(self, *values):
        """Whether its text has these names, cards or numbers, in this order."""
        pattern = ".*".join(rf"(?<![^\W_]){re.escape(str(value))}(?![^\W_])" for value in values)
        return re.search(pattern, with_card_letters(self.text), re.DOTALL) is not None

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        """The whole screen, as a snapshot keeps it."""
        return readable("\n".join(filter(None, [self._content, *map(_written, self._stored)])))


def seen_now(env, stored):
    """A message's `Seen`, which is made again only once the message has changed."""
    known = vars(stored).get("seen")
    if known is None or known._stored is not stored.components or known._content != stored.content:
        known = stored.seen = Seen(env, stored)
    return known


def as_sent(env, payload):
    """A message as a request or an event has it."""
    stored = SimpleNamespace(
        id=int(payload.get("id", 0)),
        is_ephemeral=bool((payload.get("flags") or 0) & EPHEMERAL),
        components=payload.get("components") or [],
        content=payload.get("content") or "",
    )
    return Seen(env, stored)


def refusal(seen, code=None):
    """Check that an answer is a private refusal, with any code that is given. Gives its words."""
    words, found = refusal_in("\n".join(seen._texts))
    assert found, f"it is no refusal:\n{seen!r}"
    assert code in (None, found)
    assert seen.private
    return readable(words)


def with_card_letters(text):
    return re.sub(r"(<:\w+_\d+:\d+>)+", lambda run: " ".join(cards_in_text(run[0])) or run[0], text)


def readable(text):
    """Cards are in letters, and ids and times, which any change to a test would shift, are left out."""
    return re.sub(r"\d{15,}", "ID", re.sub(r"<t:\d+", "<t:TIME", with_card_letters(plain(text))))


def _written(part):
    kind = part["type"]
    if kind == TEXT:
        return part["content"]
    if kind == BUTTON:
        marks = filter(None, [STYLES.get(part["style"]), "disabled" if part.get("disabled") else ""])
        return f"[{' | '.join([part['label'], *marks])}]"
    if kind in MENUS:
        options = (
            f"\n    {'✓' if option.get('default') else '-'} {option['label']}"
            + (f": {option['description']}" if option.get("description") else "")
            for option in part.get("options", [])
        )
        return f"[{part.get('placeholder', '')} ▾]{''.join(options)}"
    if kind == BOX:
        return "\n".join(f"│ {line}" for inner in part["components"] for line in _written(inner).split("\n"))
    if "components" in part:
        inside = [*part["components"], *filter(None, [part.get("accessory")])]
        return (" " if kind == ROW else "\n").join(map(_written, inside))
    return {THUMBNAIL: "(avatar)", GALLERY: "(picture)", FILE: "(file)"}.get(kind, "---")
