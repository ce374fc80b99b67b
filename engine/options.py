"""This module defines every option of the game, a house's own powers, and the presets.

Users have stored these keys and values: never rename one.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self, TypeAlias, get_args
from unicodedata import normalize

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from engine.cards import (
    CARD_NAMES,
    JOKER,
    JOKER_RANK,
    RANK_NAMES,
    RANKS,
    SUITS,
    Card,
    Hand,
    Rank,
    card_of,
    deck_for,
    mask_of,
    parse_card,
)

MOST_POWERS = 8
LONGEST_POWER_NAME = 24
MOST_NAMED_RANKS = 4
ANY_RANK = "any"

Effect: TypeAlias = Literal[
    "clear", "skip", "give", "discard", "reverse", "revolution", "back",
    "forfeit", "foul", "purge", "sweep", "transparent",
]  # fmt: skip
EFFECTS: tuple[Effect, ...] = get_args(Effect)


class Power(BaseModel):
    """A power is a house's own rule, which gives an effect to plays of one rank or size."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    rank: str
    count: int = Field(default=0, ge=0, le=4)
    """Only a set of exactly this many cards sets the power off. With 0, any play that holds the rank does."""
    effect: Effect
    name: str = Field(default="", max_length=LONGEST_POWER_NAME)

    @model_validator(mode="after")
    def _check_rank(self) -> Self:
        if self.rank not in RANK_NAMES[:JOKER_RANK] and (self.rank != ANY_RANK or self.count < 2):
            raise ValueError('the rank must be one of the thirteen, or "any" with a count of 2 or more')
        return self

    def named(self, name: str) -> Self:
        return self.model_validate({**self.__dict__, "name": name})

    @property
    def key(self) -> str:
        """Return the key that this power's events give as their rule.

        It holds no name, so a log may show it.
        """
        return f"powers:{self.rank}:{self.count}:{self.effect}"


def option_behind(rule_key: str) -> str:
    """Return the key of the option that an event's rule comes from."""
    return rule_key.partition(":")[0]


FEWEST_SEATS = 3
MOST_SEATS = 16
MOST_SPECIAL_CARDS = 8
LONGEST_TITLE = 24
MOST_POINTS = 999
MOST_REMOVED_RANKS = 5
MOST_EXCHANGES = MOST_EXCHANGED = 3

NamedOrder: TypeAlias = Literal["two_high", "ace_high", "jacks_high"]
NamedPoints: TypeAlias = Literal["president", "daifugo", "places", "none"]
NamedTitles: TypeAlias = Literal["president", "warlords", "daifugo", "tycoon"]
Value: TypeAlias = bool | int | str | tuple[str, ...] | tuple[int, ...] | tuple[Power, ...]
_Points: TypeAlias = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
_CardName: TypeAlias = Annotated[str, Field(pattern=f"^({'|'.join(CARD_NAMES[:JOKER])})$")]

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
"""This matches a lone surrogate, which JSON can spell but UTF-8 cannot store."""
_RANK_NAMES = RANK_NAMES[:13]
_NAMED_ORDERS = {
    "two_high": "3 4 5 6 7 8 9 10 J Q K A 2",
    "ace_high": "2 3 4 5 6 7 8 9 10 J Q K A",
    "jacks_high": "A 3 4 5 6 7 8 9 10 Q K 2 J",
}
LIST_FORMS = {
    "wild_cards": f'a list of ranks or cards such as ["2", "JS"], at most {MOST_SPECIAL_CARDS} cards in all',
    "trumps": f'a list of at most {MOST_SPECIAL_CARDS} cards such as ["JS", "JH"]',
    "rank_order": "a list of all 13 ranks, weakest first",
    "points": f"a list of 1 to {MOST_SEATS} whole numbers from -{MOST_POINTS} to {MOST_POINTS}",
    "titles": f"a list of six titles of 1 to {LONGEST_TITLE} characters, of which the third may be empty",
    "removed_ranks": f'a list of at most {MOST_REMOVED_RANKS} ranks such as ["2", "3"]',
    "exchange_sizes": f"a list of at most {MOST_EXCHANGES} whole numbers from 1 to {MOST_EXCHANGED}",
    "powers": (
        f'a list of at most {MOST_POWERS} powers such as {{"rank": "9", "count": 2, "effect": "clear"}}, '
        f'each with a rank (or "any", with a count of 2 or more), a count from 0 to 4, '
        f"an effect ({', '.join(EFFECTS)}) and perhaps a name of at most {LONGEST_POWER_NAME} characters"
    ),
}
"""These options also take a list. Each has the words that tell a user what the list must be."""
CARD_OPTIONS = ("first_lead", "later_lead")
"""These options also take the name of a card."""


class Options(BaseModel):
    """The options are one complete set of rules. Their defaults are the `president` preset."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    max_players: int = Field(default=MOST_SEATS, ge=FEWEST_SEATS, le=MOST_SEATS)
    jokers: int = Field(default=0, ge=0, le=2)
    jokers_wild: bool = False
    wild_cards: tuple[str, ...] = ()
    wilds_in_quads: bool = True
    natural_beats_wild: bool = True
    rank_order: NamedOrder | tuple[str, ...] = "two_high"
    suit_order: bool = False
    trumps: tuple[str, ...] = ()
    matching: Literal["exceed", "match", "match_skips", "match_or_pass", "match_clears"] = "exceed"
    runs: bool = False
    run_overlap: bool = True
    revolution: Literal["off", "ranks", "direction"] = "off"
    revolution_run: Literal[0, 4, 5] = 0
    eight_kill: bool = False
    suit_lock: bool = False
    wilds_start_lock: bool = False
    spade_three: bool = False
    pass_locks_out: bool = False
    answer_own_play: bool = False
    clear_after: Literal[3, 0] = 3
    unbeatable_clears: bool = True
    first_lead: Literal["dealer_left", "diamond_three"] | _CardName = "dealer_left"
    later_lead: Literal["president", "last", "diamond_three"] | _CardName = "president"
    reseat: bool = True
    exchange: Literal["off", "weakest", "choose"] = "off"
    capital_fall: bool = False
    points: NamedPoints | tuple[_Points, ...] = "president"
    target_points: int = Field(default=11, ge=0, le=99)
    rounds: int = Field(default=0, ge=0, le=50)
    titles: NamedTitles | tuple[str, ...] = "president"
    decree_limit: int = Field(default=3, ge=0, le=10)
    pass_forfeit: bool = False
    social: Literal["off", "toast", "playable"] = "off"
    jack_back: bool = False
    five_skip: bool = False
    seven_pass: bool = False
    nine_reverse: bool = False
    ten_discard: bool = False
    twos_clear: bool = False
    four_in_row_clears: bool = False
    number_lock: bool = False
    forbidden_finish: bool = False
    gekokujo: bool = False
    open_with_card: bool = False
    removed_ranks: tuple[str, ...] = ()
    even_deal: bool = False
    bigger_sets: Literal["off", "any", "equal_or_higher"] = "off"
    complete_four: bool = False
    strict_lock: bool = False
    going_out_clears: bool = False
    run_effects: bool = True
    exchange_sizes: tuple[int, ...] = ()
    powers: tuple[Power, ...] = ()

    @field_validator("*", mode="wrap")
    @classmethod
    def _check(cls, value: object, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
        key = str(info.field_name)
        try:
            checked = check(tuple(value) if isinstance(value, list) else value)
        except ValidationError:
            checked = None
        # False equals 0 in Python, so a literal number would otherwise accept it.
        mistyped = isinstance(value, bool | float) and type(value) is not type(cls.model_fields[key].default)
        if checked is None or mistyped or (isinstance(checked, tuple) and not _fits(key, checked)):
            raise ValueError(f"must be {valid_values(key)}")
        return checked

    def __getitem__(self, key: str) -> Value:
        value: Value = getattr(self, key)
        return value

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Return these options with some replaced. It raises `BadOption` if one is unknown or invalid."""
        for key in changes:
            # This is checked here because pydantic cannot report a key that holds a lone surrogate.
            if key not in self.__dict__:
                raise BadOption(key)
        try:
            return self.model_validate({**self.__dict__, **changes})
        except ValidationError as error:
            raise BadOption(str(error.errors()[0]["loc"][0])) from None

    def differences(self, other: "Options") -> dict[str, Value]:
        """Return the options whose values here are not those of `other`, with the values here."""
        return {key: value for key, value in self.__dict__.items() if value != other[key]}

    @property
    def order(self) -> tuple[Rank, ...]:
        """Return the ranks that are in the deck, weakest first."""
        return tuple(rank for rank in self.full_order if RANK_NAMES[rank] not in self.removed_ranks)

    @property
    def full_order(self) -> tuple[Rank, ...]:
        """Return all 13 ranks, weakest first, with any that were removed from the deck."""
        order = self.rank_order
        names = _NAMED_ORDERS[order].split() if isinstance(order, str) else order
        return tuple(RANK_NAMES.index(name) for name in names)

    @property
    def wilds(self) -> frozenset[Card]:
        return named_cards(self.wild_cards) | ({JOKER} if self.jokers_wild else set())

    def deck(self, seats: int) -> Hand:
        deck = deck_for(seats, self.jokers)
        return deck & ~mask_of(named_cards(self.removed_ranks)) if self.removed_ranks else deck


class BadOption(ValueError):
    """An option does not exist, or it was given a value that it does not take."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.known = key in Options.model_fields
        super().__init__(
            f"{key} must be {valid_values(key)}" if self.known else f"{key[:40]} is not an option"
        )


def written(value: Value) -> object:
    """Return an option's value in the form that JSON holds."""
    if not isinstance(value, tuple):
        return value
    return [item.model_dump(exclude_defaults=True) if isinstance(item, Power) else item for item in value]


def named_cards(names: tuple[str, ...]) -> frozenset[Card]:
    """Return the cards that a list of ranks and cards stands for."""
    ranks = [rank for rank in RANKS if RANK_NAMES[rank] in names]
    singles = {parse_card(name) for name in names if name not in _RANK_NAMES}
    return frozenset(singles.union(card_of(rank, suit) for rank in ranks for suit in SUITS))


def _fits(key: str, items: tuple[Any, ...]) -> bool:
    """Say whether a list is a valid value for an option."""
    match key:
        case "wild_cards" | "trumps":
            allowed = CARD_NAMES if key == "trumps" else (*_RANK_NAMES, *CARD_NAMES[:JOKER])
            named = len(items) <= len(allowed) and all(item in allowed for item in items)
            return named and len(named_cards(items)) <= MOST_SPECIAL_CARDS
        case "rank_order":
            return sorted(items) == sorted(_RANK_NAMES)
        case "points":
            return 1 <= len(items) <= MOST_SEATS
        case "removed_ranks":
            return len(items) <= MOST_REMOVED_RANKS and len(set(items) & set(_RANK_NAMES)) == len(items)
        case "exchange_sizes":
            return len(items) <= MOST_EXCHANGES and all(1 <= cards <= MOST_EXCHANGED for cards in items)
        case "powers":
            return len(items) <= MOST_POWERS
        case _:
            short = all(len(title) <= LONGEST_TITLE and not _HALF_CHARACTER.search(title) for title in items)
            return len(items) == 6 and short and all(title.strip() for title in items[:2] + items[3:])


@cache
def choices(key: str) -> tuple[bool | int | str, ...]:
    """List every value that an option takes, apart from lists and cards.

    A menu sends the index of the chosen value in this list, so the order must not change.
    """
    field = Options.model_fields[key]
    if field.annotation is bool:
        return (False, True)
    if field.annotation is int:
        least, most = field.metadata
        return tuple(range(least.ge, most.le + 1))
    if isinstance(field.default, tuple):
        return ()
    return get_args(
        get_args(field.annotation)[0] if key in (*LIST_FORMS, *CARD_OPTIONS) else field.annotation
    )


def valid_values(key: str) -> str:
    """Describe the values that an option takes, as they are written in a file."""
    values = choices(key)
    if Options.model_fields[key].annotation is int and len(values) > 4:
        return f"a whole number from {values[0]} to {values[-1]}"
    forms = [f'"{value}"' if isinstance(value, str) else str(value).lower() for value in values]
    if key in CARD_OPTIONS:
        forms.append('a card such as "3C"')
    return " or ".join([*forms, LIST_FORMS[key]] if key in LIST_FORMS else forms)


_JAPANESE = Options(
    jokers=1,
    jokers_wild=True,
    natural_beats_wild=False,
    revolution="ranks",
    eight_kill=True,
    spade_three=True,
    clear_after=0,
    first_lead="diamond_three",
    later_lead="last",
    reseat=False,
    target_points=0,
    rounds=10,
    titles="daifugo",
    decree_limit=0,
)

_CLASSIC = Options(exchange="choose", clear_after=0)

PRESETS: Mapping[str, Options] = {
    "president": Options(),
    "daifugo": _JAPANESE.changed(
        {
            "max_players": 6,
            "wilds_in_quads": False,
            "runs": True,
            "revolution_run": 4,
            "suit_lock": True,
            "exchange": "weakest",
            "capital_fall": True,
            "points": "daifugo",
        }
    ),
    "party": Options(
        matching="match_skips",
        four_in_row_clears=True,
        pass_forfeit=True,
        social="playable",
        points="none",
        target_points=0,
        titles="warlords",
    ),
    "tycoon": _JAPANESE.changed(
        {
            "max_players": 6,
            "jokers": 2,
            "pass_locks_out": True,
            "exchange": "choose",
            "capital_fall": True,
            "points": (30, 20, 10),
            "rounds": 3,
            "titles": "tycoon",
        }
    ),
    "uecda": _JAPANESE.changed(
        {
            "max_players": 5,
            "runs": True,
            "run_overlap": False,
            "revolution_run": 5,
            "suit_lock": True,
            "wilds_start_lock": True,
            "pass_locks_out": True,
            "answer_own_play": True,
            "unbeatable_clears": False,
            "later_lead": "diamond_three",
            "exchange": "choose",
            "points": "places",
        }
    ),
    "classic": _CLASSIC,
    "american": _CLASSIC.changed(
        {
            "first_lead": "3C",
            "open_with_card": True,
            "matching": "match_skips",
            "four_in_row_clears": True,
            "complete_four": True,
            "powers": (Power(rank="2", effect="sweep"),),
        }
    ),
    "french": _CLASSIC.changed(
        {
            "first_lead": "QH",
            "later_lead": "last",
            "matching": "match_or_pass",
            "twos_clear": True,
            "four_in_row_clears": True,
            "complete_four": True,
            "pass_locks_out": True,
            "powers": (Power(rank="2", effect="foul"),),
        }
    ),
    "german": _CLASSIC.changed(
        {
            "max_players": 6,
            "removed_ranks": ("2", "3", "4", "5", "6"),
            "rank_order": "ace_high",
            "first_lead": "7D",
            "later_lead": "last",
        }
    ),
    "federation": _JAPANESE.changed(
        {
            "max_players": 6,
            "jokers": 2,
            "even_deal": True,
            "runs": True,
            "run_effects": False,
            "suit_lock": True,
            "pass_locks_out": True,
            "forbidden_finish": True,
            "capital_fall": True,
            "first_lead": "3S",
            "exchange": "choose",
            "points": (6, 4, 2),
            "rounds": 4,
        }
    ),
    "forfeits": _CLASSIC.changed(
        {
            "matching": "match_skips",
            "four_in_row_clears": True,
            "powers": (Power(rank="2", effect="sweep"),),
            "pass_forfeit": True,
            "social": "toast",
        }
    ),
}


def preset_key(typed: str) -> str:
    """Turn a preset's name as someone typed it into its key. People often type it with a capital."""
    return normalize("NFKC", typed).strip().casefold()
