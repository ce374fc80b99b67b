"""This module holds the tutorial's script: two short rounds on the real engine, played from seat 0."""

from dataclasses import replace
from typing import NamedTuple

from bot.people.people import Person, Preferences
from bot.tables.states import Phase
from bot.tables.table import Player, Table
from bot.tables.view_builders import hand_view, table_view
from bot.tables.views import HandView
from bot.text.locales import N_
from engine.match import Match
from engine.records import Record

_PRESIDENT = Record(
    preset="president",
    hands=["4D 7S 7H KS 2S", "3C 6D 10S 10H QC", "5S 5H 9D JC AC"],
    leader=2,
    moves=[
        *("2 5S 5H", "0 7H 7S", "1 10H 10S", "2 pass", "0 pass", "1 3C", "2 JC", "0 KS", "1 pass", "2 pass"),
        *("0 4D", "1 6D", "2 AC", "0 2S"),
    ],
)
_DAIFUGO = Record(
    preset="daifugo",
    hands=["3S 6H 8H 9C 9D 9H 9S QC KD", "5C 7H 10D JS AD JK", "4H 5S 6D JC QD 2C"],
    leader=2,
    moves=[
        *("2 4H", "0 6H", "1 7H", "2 pass", "0 8H", "0 9C 9D 9H 9S", "1 pass", "2 pass", "0 KD", "1 JK"),
        *("2 pass", "0 3S"),
    ],
)


class Lesson(NamedTuple):
    record: Record
    move: int
    """This is the index, among the record's moves, of the move that the learner must make."""
    told: str

    @property
    def wanted(self) -> str:
        return self.record.moves[self.move]

    def view(self, number: int, name: str) -> HandView:
        """Return the learner's hand, at a made-up table that is never saved."""
        round_ = self.record.model_copy(update={"moves": self.record.moves[: self.move]}).round()
        learner = Player(0, Person(0, None, name, Preferences(auto_pass=True)))
        match = Match(
            round_.deal.options.changed({"rounds": 0}), (0, 1, 2), totals=dict.fromkeys(range(3), 0)
        )
        table = Table(0, 0, 0, self.record.preset, "", match, 0, (learner, Player(1), Player(2, nickname=1)))
        table = replace(
            table, phase=Phase.PLAYING, round=round_, round_number=1, decision=number, hints=False
        )
        return hand_view(table, table_view(table), learner)


LESSONS = (
    Lesson(
        _PRESIDENT,
        1,
        N_("Juno led a pair of 5s. Answer with a higher pair: tap the green **7♥ 7♠**."),
    ),
    Lesson(_PRESIDENT, 4, N_("Marlow beat you with 10s, and you have no higher pair. Tap **Pass**.")),
    Lesson(
        _PRESIDENT,
        7,
        N_("Everyone passed, so the pile cleared and Marlow led again. Beat the jack with your **K♠**."),
    ),
    Lesson(
        _PRESIDENT,
        10,
        N_("Nobody beat your king, so you lead. That is the time to shed a weak card: **4♦**."),
    ),
    Lesson(
        _PRESIDENT,
        13,
        N_("Twos are highest, above even aces. Beat the ace with your **2♠**, and go out first."),
    ),
    Lesson(
        _DAIFUGO, 1, N_("**Lock.** Answer a heart with a heart, and only hearts may follow. Play the **6♥**.")
    ),
    Lesson(_DAIFUGO, 4, N_("**8-kill.** An 8 clears the pile at once, and you lead. Play the **8♥**.")),
    Lesson(
        _DAIFUGO, 5, N_("**Revolution.** Four of a kind turns the order upside down. Play all four **9s**.")
    ),
    Lesson(
        _DAIFUGO,
        8,
        N_("Low cards now beat high ones, so your king is weak. Shed the **K♦**."),
    ),
    Lesson(
        _DAIFUGO,
        11,
        N_("**♠3 return.** A joker beats everything, except one card. Play the **3♠**."),
    ),
)
FIRST_DAIFUGO_LESSON = 5
