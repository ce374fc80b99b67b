"""A slow second reading of the rules, in strings and lists, that shares no code with the engine.

It checks moves, not records: of the ways a record can be invalid it knows only a card that does
not exist.
"""

from types import SimpleNamespace

from tests.engine.referee_options import DECK, ORDERS, SUITS, options_of, whole_deck
from tests.engine.referee_plays import (
    Judge,
    Refused,
    groups,
    is_natural,
    is_run,
    itself,
    less,
    rank_of,
    ranks,
    spell,
)


class Referee(Judge):
    def __init__(self, record):
        self.rules = rules = options_of(record)
        named = isinstance(rules.rank_order, str)
        self.order = less(
            ORDERS[rules.rank_order].split() if named else rules.rank_order, rules.removed_ranks
        )
        self.wilds = set(filter(self.is_wild, [*DECK, "JK"]))
        self.hands = [hand.split() for hand in record["hands"]]
        self.seats = len(self.hands)
        self.unseen = whole_deck(rules, self.seats)
        self.previous = record.get("previous")
        self.dealer = record.get("dealer", self.previous[-1] if self.previous else self.seats - 1)
        self.leader = record.get("leader")
        self.direction, self.revolution = 1, False
        self.top, self.bottom, self.finish = [], [], None
        self.owed = []  # (seat, verb, count, receiver)
        self.effects = None  # what the last play does once its gift and discard are made
        self.must_hold = None  # the card that the first play needs
        self.empty_pile()
        if self.previous and rules.exchange != "off":
            self.exchange()
        self.turn = self.owed[0][0] if self.owed else self.first_leader()

    # The start of a round

    def worth(self, card):
        rank = 13 if card == "JK" else self.order.index(rank_of(card))
        return card in self.rules.trumps, rank, SUITS.find(card[-1])

    def hand_over(self, giver, receiver, cards):
        self.hands[giver] = less(self.hands[giver], cards)
        if receiver is None:
            self.unseen = less(self.unseen, cards)
        else:
            self.hands[receiver] += cards

    def exchange(self):
        for place, count in enumerate(self.rules.exchange_sizes or ([1] if self.seats == 3 else [2, 1])):
            if place >= self.seats - 1 - place:
                break
            rich, poor = self.previous[place], self.previous[-1 - place]
            tribute = sorted(self.hands[poor], key=self.worth)[-count:]
            self.hand_over(poor, rich, tribute)
            if self.rules.exchange == "choose":
                self.owed.append((rich, "give", len(tribute), poor))
            else:
                self.hand_over(rich, poor, sorted(self.hands[rich], key=self.worth)[: len(tribute)])

    def first_leader(self):
        if self.leader is not None:
            return self.leader
        rule = self.rules.later_lead if self.previous else self.rules.first_lead
        if rule in ("president", "last"):
            return self.previous[0 if rule == "president" else -1]
        seats = [(self.dealer + 1 + step) % self.seats for step in range(self.seats)]
        card = "3D" if rule == "diamond_three" else rule
        holders = [seat for seat in seats if card in self.hands[seat]]
        if holders and self.rules.open_with_card:
            self.must_hold = card
        return (holders or seats)[0]

    # Moves

    def move(self, text):
        seat, *words = text.split()
        seat, verb = int(seat), words[0] if words[0] in ("give", "discard", "name") else None
        debt = next((debt for debt in self.owed if debt[0] == seat), None)
        cards = [word.split("=")[0] for word in words[bool(verb) :]]
        if self.finish:
            raise Refused("round_over")
        if seat != self.turn and not debt:
            held = not self.owed and not less(cards, self.hands[seat]) and not verb
            if not held or not (fours := [p for p in self.readings(words) if self.completes(p, seat)]):
                raise Refused("not_your_turn")
            self.turn = seat
            self.play(seat, fours[0])
            return
        if (debt or verb) and (not debt or debt[1:3] != (verb, len(cards))):
            raise Refused("bad_choice")
        if words == ["pass"]:
            self.let_pass(seat)
        elif verb == "name":
            self.purge(seat, cards)
        elif less(cards, self.hands[seat]):
            raise Refused("not_in_hand")
        elif debt:
            self.owed.remove(debt)
            self.hand_over(seat, debt[3], cards)
            if self.effects:
                self.settle(seat)
            else:
                self.turn = self.owed[0][0] if self.owed else self.first_leader()
        else:
            self.play(seat, self.judge(words))

    def purge(self, seat, named):
        if less(named, self.order):
            raise Refused("bad_choice")
        self.owed = []
        for other, hand in enumerate(self.hands):
            self.hand_over(other, None, [card for card in hand if rank_of(card) in named])
        self.settle(seat)

    def let_pass(self, seat):
        if not self.pile:
            raise Refused("must_lead")
        self.passed.append(seat)
        if self.rules.pass_locks_out and not self.must_match:
            self.locked_out.append(seat)
        self.must_match = False
        self.move_on()

    def is_foul(self, play, privilege):
        if privilege in ("social", "transparent"):
            return False
        foul = privilege == "trump" or any(part.card == "JK" for part in play)
        foul = foul or max(self.order, key=self.strength) in ranks(play)
        foul = foul or (self.rules.eight_kill and "8" in self.counted_ranks(play))
        return (self.rules.forbidden_finish and foul) or bool(self.powers(play, "foul"))

    def play(self, seat, play):
        privilege = self.privilege(play)
        self.hand_over(seat, None, [part.card for part in play])
        self.owner, self.passed, self.must_hold, self.must_match = seat, [], None, False
        self.effects = SimpleNamespace(
            foul=not self.hands[seat] and self.is_foul(play, privilege),
            clears=privilege in ("trump", "sweep", "spade_three", "completion"),
            matched=False,
            skips=0,
            choices=[],
        )
        if not privilege:
            self.compare_with_pile(play)
            self.set_off(play)
        if privilege not in ("social", "transparent"):
            self.pile = play
        self.settle(seat)

    def lock_suits(self, play):
        named = is_natural(play) or self.rules.wilds_start_lock
        return sorted(p.suit for p in play) if named and all(p.suit for p in play) else None

    def compare_with_pile(self, play):
        rules, pile = self.rules, self.pile
        same_rank = pile and not is_run(play) and play[0].rank == pile[0].rank
        self.in_row = len(play) + (self.in_row if same_rank else 0)
        if rules.four_in_row_clears and same_rank and self.in_row >= 4:
            self.effects.clears = True
        if len(play) != len(pile):
            return
        same_suits = self.lock_suits(play) and self.lock_suits(play) == self.lock_suits(pile)
        strict = rules.strict_lock and same_suits and self.is_one_step(play)
        if strict or (rules.suit_lock and same_suits):
            self.suit_lock = self.suit_lock or self.lock_suits(play)
        if strict or (rules.number_lock and self.is_one_step(play)):
            self.number_lock = True
        if self.standing(play) == self.standing(pile):
            self.effects.matched = True
            self.effects.skips += rules.matching == "match_skips"
            self.effects.clears |= rules.matching == "match_clears"

    def set_off(self, play):
        rules, held, effects = self.rules, self.counted_ranks(play), self.effects
        if len(play) >= ((rules.revolution_run or 99) if is_run(play) else 4):
            self.revolution ^= rules.revolution == "ranks"
            self.direction *= -1 if rules.revolution == "direction" else 1
        self.jack_back ^= rules.jack_back and "J" in held
        self.direction *= -1 if rules.nine_reverse and "9" in held else 1
        for _ in self.powers(play, "revolution"):
            self.revolution = not self.revolution
        for _ in self.powers(play, "back"):
            self.jack_back = not self.jack_back
        for _ in self.powers(play, "reverse"):
            self.direction = -self.direction
        effects.skips += held.count("5") * rules.five_skip + sum(self.powers(play, "skip"))
        effects.clears |= (rules.eight_kill and "8" in held) or (rules.twos_clear and "2" in held)
        effects.clears |= bool(self.powers(play, "clear"))
        effects.choices = [
            ("give", held.count("7") * rules.seven_pass + sum(self.powers(play, "give"))),
            ("discard", held.count("10") * rules.ten_discard + sum(self.powers(play, "discard"))),
            ("name", sum(self.powers(play, "purge"))),
        ]

    def settle(self, seat):
        rules, effects = self.rules, self.effects
        while effects.choices:
            verb, count = effects.choices.pop(0)
            if count := min(count, 4 if verb == "name" else len(self.hands[seat])):
                self.owed = [(seat, verb, count, self.after(seat)[0] if verb == "give" else None)]
                return
        self.place_empty_hands(seat)
        effects.clears |= rules.going_out_clears and not self.hands[seat]
        self.turn = None  # Any seat but the owner might hold the unseen cards.
        if self.finish:
            return
        if effects.clears or (rules.unbeatable_clears and not self.can_be_answered()):
            self.clear()
        else:
            self.must_match = effects.matched and rules.matching == "match_or_pass"
            self.passed = self.waiting()[: effects.skips]
            self.move_on()

    def can_be_answered(self):
        return any(self.legal_plays(self.unseen, one_choice_of_wilds=True))

    def place_empty_hands(self, player):
        if self.effects.foul:
            self.bottom.append(player)
        for step in range(self.seats):
            seat = (player + step * self.direction) % self.seats
            if self.hands[seat] or seat in self.top + self.bottom:
                continue
            self.top.append(seat)
            if len(self.top) > 1 or not self.previous:
                continue
            if self.rules.gekokujo and seat == self.previous[-1]:
                self.finish = self.previous[::-1]
                return
            if self.rules.capital_fall and self.previous[0] not in self.top + self.bottom:
                self.hands[self.previous[0]] = []
                self.bottom.append(self.previous[0])
        left = [seat for seat, hand in enumerate(self.hands) if hand]
        if len(left) <= 1:
            self.finish = self.top + left + self.bottom[::-1]

    def after(self, seat):
        """The other seats still in, in the direction of play."""
        seats = [(seat + step * self.direction) % self.seats for step in range(1, self.seats)]
        return [other for other in seats if self.hands[other]]

    def waiting(self):
        return [s for s in self.after(self.owner) if s not in self.passed + self.locked_out]

    def move_on(self):
        own_turn = self.rules.answer_own_play and self.hands[self.owner]
        if 0 < self.rules.clear_after <= len(self.passed):
            self.clear()
        elif self.waiting():
            self.turn = self.waiting()[0]
        elif own_turn and self.owner not in self.passed:
            self.turn = self.owner
        else:
            self.clear()

    def clear(self):
        self.turn = self.owner if self.hands[self.owner] else self.after(self.owner)[0]
        self.empty_pile()

    def empty_pile(self):
        self.pile, self.owner, self.passed, self.locked_out = (), None, [], []
        self.suit_lock, self.number_lock, self.jack_back, self.in_row = None, False, False, 0
        self.must_match = False

    # The answer

    def points(self):
        seats, table = self.seats, self.rules.points
        if table == "daifugo":
            edge = {3: [2], 4: [2, 1], 5: [2, 1]}.get(seats, [3, 1])
            table = edge + [0] * (seats - 2 * len(edge)) + [-value for value in edge[::-1]]
        elif isinstance(table, str):
            table = {"president": [2, 1], "places": range(seats, 0, -1), "none": []}[table]
        return [[*table, *[0] * seats][self.finish.index(seat)] for seat in range(seats)]

    def legal(self):
        if self.finish or self.owed:
            return []
        plays = sorted({spell(sorted(play)) for play in self.legal_plays(self.hands[self.turn])})
        return plays + ["pass"] * bool(self.pile)

    def completions(self):
        """The moves, each with its seat, that could be made out of turn."""
        if self.finish or self.owed or not self.pile or not self.rules.complete_four:
            return []
        return [
            f"{seat} {' '.join(cards)}"
            for seat, hand in enumerate(self.hands)
            for size in (1, 2, 3)
            for cards in groups([card for card in hand if rank_of(card) == self.pile[0].rank], size)
            if seat != self.turn and self.completes(tuple(map(itself, cards)), seat)
        ]

    def answer(self):
        return {
            "turn": self.turn,
            "pile": spell(self.pile),
            "reversed": self.is_reversed(),
            "hands": [" ".join(hand) for hand in self.hands],
            "finish": list(self.finish or self.top),
            "points": self.points() if self.finish else None,
            "legal": self.legal(),
        }


def replay(record):
    """Give the answer of `president replay --json` to a record."""
    if any(card not in [*DECK, "JK"] for hand in record["hands"] for card in hand.split()):
        return {"error": "bad_record", "message": "hands"}
    referee = Referee(record)
    for index, move in enumerate(record["moves"]):
        try:
            referee.move(move)
        except Refused as refusal:
            return {"error": refusal.args[0], "move": index}
    return referee.answer()
