"""Finding the cards in a message, and comparing them with what its readers may know."""

import json
import re
from collections import Counter
from functools import lru_cache

from bot.servers.order_list import STANDARD_TASKS
from bot.tables.states import Phase, Reaction
from bot.text.cards import card_label
from bot.text.coach_reasons import hint_text
from cogs.table_screens.card_codes import read_cards_code, read_move_code
from engine.cards import cards_in, parse_cards
from engine.events import Kind
from engine.moves import Verb, parse_move
from engine.records import Record
from engine.round import apply
from tests.seen import cards_in_text, plain, seen_now

BY_LABEL = {card_label(card): card for card in range(53)}
RANK_ORDER = re.compile(r"((10|[2-9JQKA]) ){7,13}🃏")
"""The joker at the end of the order of ranks is nobody's card."""


def round_of(record):
    """The round that a saved record stands for. Only the moves since the last look are replayed."""
    return _after(json.dumps({**record, "moves": []}), tuple(record.get("moves", ())))


@lru_cache(maxsize=16)
def _after(deal, moves):
    if not moves:
        return Record.model_validate_json(deal).round()
    seat, move = moves[-1].split(maxsplit=1)
    return apply(_after(deal, moves[:-1]), int(seat), parse_move(move))[0]


def open_to_all(seen):
    """The cards that a screen shows although nobody has played them: the draw, and those in its rules."""
    table = seen.table
    decrees = (decree.options for decree in (table.decree, table.next_decree) if decree)
    named = [name for options in (table.options, *decrees) for name in options.trumps]
    drawn = [] if table.sources or seen.is_hand else [card for draw in table.draws for _seat, card in draw]
    return [card_label(card) for card in (*parse_cards(" ".join(named)) * 2, *drawn)]


def cards_on(seen):
    """Every card that a message's text, labels or custom_ids hold."""
    text = RANK_ORDER.sub("", seen.text)
    if hint := getattr(seen.given, "hint", None):
        # A hint counts the cards that its reader has not seen, wherever they are.
        text = text.replace(plain(hint_text(hint)), "")
    labels = Counter(cards_in_text("\n".join([text, *(button["label"] for button in seen.buttons)])))
    if seen.is_table or seen.is_hand:
        labels -= Counter(open_to_all(seen))
    elif book := getattr(seen.given, "book", None):
        labels -= Counter(map(card_label, parse_cards(" ".join(book.played.trumps))))
    cards = {BY_LABEL[label] for label in labels}
    for button in seen.buttons:
        action, *values = button["custom_id"].split(":")
        if action in ("move", "complete"):
            move = read_move_code(values[2])
            cards |= {face.card for face in move.faces if move.verb is not Verb.NAME}
        elif action == "choose":
            cards |= set(read_cards_code(values[2]))
        elif action in ("react", "react_apart"):
            assert values[1] in list(Reaction)
        elif action == "give_order":
            assert values[3] in [task.code for task in STANDARD_TASKS]
        elif action not in ("set_level", "practice_again", "daily_board", "choose_ranks", "command"):
            # A number, or the table and round whose rules are being edited.
            assert all(re.fullmatch(r"[a-z]?\d+|d\d+\.\d+", value) for value in values), button
    return cards


def _is_result(seen):
    return ((seen.is_table or seen.is_hand) and seen.phase is Phase.BETWEEN) or seen.drawn_by("past_screen")


class LeakCheck:
    """Watches a channel's newest table. `reader` is a connection to its database."""

    def __init__(self, club, members, reader):
        self.club, self.members, self.reader = club, members, reader
        self.cards_seen = 0
        self._deal, self._checked, self._public_text, self._published = None, {}, {}, 0

    def assert_nothing_leaks(self):
        """Each message that changed holds only cards that its readers may know of."""
        (state,) = self.reader.execute("SELECT state FROM matches ORDER BY id DESC LIMIT 1").fetchall()[0]
        saved = json.loads(state)
        public, own = self._known(saved)
        deal = (saved["round"] or {}).get("hands")
        for seen, readers in (*self._changed_in_public(), *self._changed_in_private()):
            # A step that deals, and an earlier round's result, hold cards of the round before.
            if deal == self._deal and not _is_result(seen):
                cards = cards_on(seen)
                self.cards_seen += len(cards)
                for reader in readers:
                    assert not [card_label(card) for card in cards - public - own.get(reader, set())], (
                        seen.text
                    )
        self._deal = deal

    def _known(self, saved):
        """The cards that everyone has seen, and those that each user has held."""
        if not saved["round"]:
            return set(), {}
        round_, own = round_of(saved["round"]), {}
        public = {face.card for event in round_.events if event.play for face in event.play.faces}
        shed = (event.cards for event in round_.events if event.kind in (Kind.DISCARDED, Kind.PURGED))
        public |= {card for cards in shed for card in cards_in(cards)}
        users = dict(self.reader.execute("SELECT id, user_id FROM people"))
        people = {player["number"]: player["person"] for player in saved["players"]}
        for seat, number in enumerate(saved["match"]["seating"]):
            if user := users.get(people[number]):
                received = (transfer.cards for transfer in round_.transfers if transfer.taker == seat)
                own[user] = {card for hand in (round_.deal.hands[seat], *received) for card in cards_in(hand)}
        return public, own

    def _changed_in_public(self):
        """Every state since the last look, even of a message that has since been deleted."""
        published = self.club.installs.published
        fresh, self._published = published[self._published :], len(published)
        for message in fresh:
            if self._public_text.get(message.id) != message.text:
                self._public_text[message.id] = message.text
                yield message, [None]

    def _changed_in_private(self):
        for stored in self.club.stored():
            seen, before = seen_now(self.club.env, stored), self._checked.get(stored.id)
            self._checked[stored.id] = seen
            if seen.private and (before and before.text) != seen.text:
                readers = [member.id for member in self.members if stored.visible_to(member.id)]
                yield seen, readers
