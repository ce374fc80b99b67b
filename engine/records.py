"""A record is one JSON object that holds a round's deal and moves. This module reads and writes records."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from engine.cards import CARD_NAMES, copies, hand_of, hand_text, mask_of, parse_cards, size
from engine.dealing import Deal
from engine.legality import legal_plays
from engine.moves import IllegalMove, Move, parse_move
from engine.options import FEWEST_SEATS, MOST_SEATS, PRESETS, BadOption, Options, preset_key, written
from engine.round import Round, apply, start
from engine.scoring import points_by_seat

LONGEST_RECORD = 1_000_000
MOST_MOVES = 10_000
"""A record may hold this many moves. Sixteen seats that pass on each of 108 cards make under 2,000."""
MOST_LISTED = 100_000
_MOST_WILDS, _FEW_WILDS, _LARGEST_WILD_HAND = 12, 4, 24
TOO_LONG = f"record: over the limit of {LONGEST_RECORD:,} characters"
_PARSER_LIMITS = {
    "recursion limit exceeded": "nested over the limit of 200 levels",
    "number out of range": "a number is over the limit of 4,300 digits",
}
"""The JSON parser's messages do not say what its limits are, so these words replace them."""


class BadRecord(ValueError):
    """The text is not a record. The message begins with the field at fault."""


@dataclass
class RefusedMove(Exception):
    """The rules do not allow one of a record's moves. `index` counts from 0."""

    index: int
    cause: IllegalMove


class Record(BaseModel):
    """This is a record as it is written. Keys that it does not know are kept and ignored."""

    model_config = ConfigDict(frozen=True, extra="allow", strict=True, hide_input_in_errors=True)

    preset: Annotated[str, AfterValidator(preset_key)] = "president"
    options: dict[str, Any] = Field(default_factory=dict)
    hands: list[str] = Field(min_length=FEWEST_SEATS, max_length=MOST_SEATS, repr=False)
    previous: Annotated[list[int], Field(max_length=MOST_SEATS)] | None = None
    dealer: int | None = None
    leader: int | None = None
    moves: list[str] = Field(default_factory=list, max_length=MOST_MOVES, repr=False)

    @classmethod
    def parse(cls, line: str) -> Self:
        """Read a record from JSON, or raise `BadRecord`."""
        if len(line) > LONGEST_RECORD:
            raise BadRecord(TOO_LONG)
        try:
            return cls.model_validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            told = first["msg"]
            for vague, plain in _PARSER_LIMITS.items():
                told = told.replace(vague, plain)
            raise BadRecord(f"{'.'.join(map(str, first['loc'])) or 'record'}: {told}") from None

    def deal(self) -> Deal:
        options, seats = self._options(), len(self.hands)
        previous = tuple(self.previous or ())
        if self.previous is not None and sorted(previous) != list(range(seats)):
            raise BadRecord(f"previous: must list each seat from 0 to {seats - 1} once")
        for name, seat in (("dealer", self.dealer), ("leader", self.leader)):
            if seat is not None and not 0 <= seat < seats:
                raise BadRecord(f"{name}: must be a seat from 0 to {seats - 1}")
        dealer = self.dealer
        if dealer is None:
            dealer = previous[-1] if previous else seats - 1
        return Deal(options, self._hands(options), dealer, previous, self.leader)

    def rounds(self) -> Iterator[Round]:
        """Yield the round as it was dealt, and then after each move.

        It raises `BadRecord` before it yields anything, or `RefusedMove` when it reaches an illegal move.
        """
        round_ = start(self.deal())
        moves = [self._move(index) for index in range(len(self.moves))]
        yield round_
        for index, (seat, move) in enumerate(moves):
            try:
                round_, _ = apply(round_, seat, move)
            except IllegalMove as cause:
                raise RefusedMove(index, cause) from None
            yield round_

    def round(self) -> Round:
        """Return the round after the record's last move."""
        *_, last = self.rounds()
        return last

    def _options(self) -> Options:
        if self.preset not in PRESETS:
            raise BadRecord(f"preset: must be one of {', '.join(PRESETS)}")
        try:
            return PRESETS[self.preset].changed(self.options) if self.options else PRESETS[self.preset]
        except BadOption as error:
            raise BadRecord(f"options: {error}") from None

    def _hands(self, options: Options) -> tuple[int, ...]:
        try:
            hands = [parse_cards(text) for text in self.hands]
        except ValueError as error:
            raise BadRecord(f"hands: {error}") from None
        if not all(hands):
            raise BadRecord(f"hands: seat {hands.index([])} has no cards")
        deck = options.deck(len(hands))
        for card, count in Counter(card for hand in hands for card in hand).items():
            if count > copies(deck, card):
                raise BadRecord(
                    f"hands: {count} of {CARD_NAMES[card]}, but the deck has {copies(deck, card)}"
                )
        return tuple(map(hand_of, hands))

    def _move(self, index: int) -> tuple[int, Move]:
        seat, *rest = self.moves[index].split() or [""]
        if seat not in map(str, range(len(self.hands))):
            raise BadRecord(f"moves.{index}: must begin with a seat from 0 to {len(self.hands) - 1}")
        try:
            return int(seat), parse_move(" ".join(rest))
        except ValueError as error:
            raise BadRecord(f"moves.{index}: {error}") from None


def record_of(round_: Round) -> dict[str, Any]:
    """Return a round's record. It lists every option, so that no later change to a preset can alter it."""
    deal = round_.deal
    record: dict[str, Any] = {
        "options": {**deal.options.__dict__, "powers": written(deal.options.powers)},
        "hands": [hand_text(hand) for hand in deal.hands],
        "dealer": deal.dealer,
    }
    if deal.previous:
        record["previous"] = list(deal.previous)
    if deal.leader is not None:
        record["leader"] = deal.leader
    return {**record, "moves": list(round_.moves)}


def require_listable(round_: Round, seat: int) -> None:
    """Raise `BadRecord` if a seat has far more wild cards than a real deal gives.

    Each wild card multiplies the number of plays, so listing such a hand would take too long.
    """
    hand = round_.position.hands[seat]
    wilds = size(hand & mask_of(round_.deal.options.wilds))
    if wilds > _MOST_WILDS:
        raise BadRecord(f"hands: seat {seat} is over the limit of {_MOST_WILDS} wild cards")
    if wilds > _FEW_WILDS and size(hand) > _LARGEST_WILD_HAND:
        raise BadRecord(
            f"hands: seat {seat} is over the limit of {_LARGEST_WILD_HAND} cards "
            f"for a hand with more than {_FEW_WILDS} wild cards"
        )


def summary(round_: Round) -> dict[str, Any]:
    """Describe where a round stands, with every legal move of the seat to act."""
    position = round_.position
    legal = []
    if position.turn is not None and not position.debts:
        require_listable(round_, position.turn)
        plays = legal_plays(position, position.hands[position.turn], every=True)
        legal = [play.text for play in islice(plays, MOST_LISTED + 1)]
        if len(legal) > MOST_LISTED:
            raise BadRecord(f"hands: seat {position.turn} is over the limit of {MOST_LISTED:,} legal plays")
        if position.pile:
            legal.append("pass")
    return {
        "turn": position.turn,
        "pile": position.pile.text if position.pile else "",
        "reversed": position.reversed,
        "hands": [hand_text(hand) for hand in position.hands],
        "finish": list(position.out),
        "points": points_by_seat(round_.deal.options, position.out) if round_.over else None,
        "legal": legal,
    }


def bad_record(message: str) -> dict[str, Any]:
    return {"error": "bad_record", "message": message}


def replay(line: str, answer: Callable[[Round], dict[str, Any]] = summary) -> dict[str, Any]:
    """Play the record on one line, and return `answer` for the round that results, or else the error."""
    try:
        return answer(Record.parse(line).round())
    except BadRecord as error:
        return bad_record(str(error))
    except RefusedMove as refused:
        return {"error": refused.cause.fault.value, "move": refused.index}
