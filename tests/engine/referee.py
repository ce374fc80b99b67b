"""A slow second reading of the rules, in strings and lists, that shares no code with the engine.

It checks moves, not records: of the ways a record can be invalid it knows only a card that does
not exist.
"""

from collections import namedtuple
from itertools import combinations, permutations
from types import SimpleNamespace

SUITS = "CDHS"
ORDERS = {
    "two_high": "3 4 5 6 7 8 9 10 J Q K A 2",
    "ace_high": "2 3 4 5 6 7 8 9 10 J Q K A",
    "jacks_high": "A 3 4 5 6 7 8 9 10 Q K 2 J",
}
RANKS = ORDERS["two_high"].split()
DECK = [rank + suit for rank in RANKS for suit in SUITS]
# Refusals of a reading, from the one that gets least far.
FAULTS = ["not_a_combination", "wrong_shape", "too_weak", "locked"]

# fmt: off
DEFAULTS = {
    "max_players": 16, "jokers": 0, "jokers_wild": False, "wild_cards": [], "wilds_in_quads": True,
    "natural_beats_wild": True, "rank_order": "two_high", "suit_order": False, "trumps": [],
    "matching": "exceed", "runs": False, "run_overlap": True, "revolution": "off",
    "revolution_run": 0, "eight_kill": False, "suit_lock": False, "wilds_start_lock": False,
    "spade_three": False, "pass_locks_out": False, "answer_own_play": False, "clear_after": 3,
    "unbeatable_clears": True, "first_lead": "dealer_left", "later_lead": "president",
    "reseat": True, "exchange": "off", "capital_fall": False, "points": "president",
    "target_points": 11, "rounds": 0, "titles": "president", "decree_limit": 3,
    "pass_forfeit": False, "social": "off", "jack_back": False, "five_skip": False,
    "seven_pass": False, "nine_reverse": False, "ten_discard": False, "twos_clear": False,
    "four_in_row_clears": False, "number_lock": False, "forbidden_finish": False, "gekokujo": False,
}
PRESETS = {
    "president": {},
    "daifugo": {
        "max_players": 6, "jokers": 1, "jokers_wild": True, "wilds_in_quads": False,
        "natural_beats_wild": False, "runs": True, "revolution": "ranks", "revolution_run": 4,
        "eight_kill": True, "suit_lock": True, "spade_three": True, "clear_after": 0,
        "first_lead": "diamond_three", "later_lead": "last", "reseat": False, "exchange": "weakest",
        "capital_fall": True, "points": "daifugo", "target_points": 0, "rounds": 10,
        "titles": "daifugo", "decree_limit": 0,
    },
    "party": {
        "matching": "match_skips", "four_in_row_clears": True, "pass_forfeit": True,
        "social": "playable", "points": "none", "target_points": 0, "titles": "warlords",
    },
    "tycoon": {
        "max_players": 6, "jokers": 2, "jokers_wild": True, "natural_beats_wild": False,
        "revolution": "ranks", "eight_kill": True, "spade_three": True, "pass_locks_out": True,
        "clear_after": 0, "first_lead": "diamond_three", "later_lead": "last", "reseat": False,
        "exchange": "choose", "capital_fall": True, "points": [30, 20, 10], "target_points": 0,
        "rounds": 3, "titles": "tycoon", "decree_limit": 0,
    },
    "uecda": {
        "max_players": 5, "jokers": 1, "jokers_wild": True, "natural_beats_wild": False,
        "runs": True, "run_overlap": False, "revolution": "ranks", "revolution_run": 5,
        "eight_kill": True, "suit_lock": True, "wilds_start_lock": True, "spade_three": True,
        "pass_locks_out": True, "answer_own_play": True, "clear_after": 0,
        "unbeatable_clears": False, "first_lead": "diamond_three", "later_lead": "diamond_three",
        "reseat": False, "exchange": "choose", "points": "places", "target_points": 0, "rounds": 10,
        "titles": "daifugo", "decree_limit": 0,
    },
}
# fmt: on

# One card of a play, with the rank and suit it counts as. A play is a tuple of these.
Part = namedtuple("Part", "card rank suit stands_in")


class Refused(Exception):
    pass


def rank_of(card):
    return card if card == "JK" else card[:-1]


def itself(card):
    return Part(card, rank_of(card), "" if card == "JK" else card[-1], False)


def ranks(play):
    return [part.rank for part in play]


def is_run(play):
    return len(set(ranks(play))) > 1


def is_natural(play):
    return not any(part.stands_in for part in play)


def spell(play):
    return " ".join(f"{p.card}={p.rank}" if p.stands_in else p.card for p in play)


def groups(cards, size):
    return sorted(set(combinations(sorted(cards), size)))


def less(cards, gone):
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return left


def options_of(record):
    preset = PRESETS[record.get("preset", "president")]
    return SimpleNamespace(**DEFAULTS | preset | record.get("options", {}))


def whole_deck(options, seats):
    return (DECK + ["JK"] * options.jokers) * (1 if seats <= 8 else 2)


class Referee:
    def __init__(self, record):
        self.rules = rules = options_of(record)
        named = isinstance(rules.rank_order, str)
        self.order = ORDERS[rules.rank_order].split() if named else rules.rank_order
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
        for place, count in enumerate([1] if self.seats == 3 else [2, 1]):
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
        holders = [seat for seat in seats if rule == "diamond_three" and "3D" in self.hands[seat]]
        return (holders or seats)[0]

    # What cards can be read as

    def is_wild(self, card):
        if card == "JK":
            return self.rules.jokers_wild
        return card in self.rules.wild_cards or rank_of(card) in self.rules.wild_cards

    def shapes(self, size):
        """Every combination of this size, as its ranks and, for a run, its suit."""
        for rank in [*self.order, "JK"]:
            yield [rank] * size, ""
        if self.rules.runs and size >= 3:
            for low in range(14 - size):
                for suit in SUITS:
                    yield self.order[low : low + size], suit

    def fit(self, card, rank, suit):
        if rank_of(card) == rank and card.endswith(suit):
            return itself(card)
        return Part(card, rank, suit, True) if self.is_wild(card) and rank != "JK" else None

    def holds_together(self, play):
        if None in play or all(part.stands_in for part in play):
            return False
        return self.rules.wilds_in_quads or len(play) < 4 or is_run(play) or is_natural(play)

    def plays(self, cards, size, one_choice_of_wilds=False):
        wild = [card for card in cards if self.is_wild(card)]
        faces = [(card, rank_of(card), card[-1]) for card in cards]
        for slots, suit in self.shapes(size):
            own = [card for card, rank, its_suit in faces if rank in slots and suit in ("", its_suit)]
            for count in range(max(1, size - len(wild)), min(size, len(own)) + 1):
                for naturals in groups(set(own) if suit else own, count):
                    gaps = less(slots, map(rank_of, naturals))
                    spare = less(wild, naturals)
                    if one_choice_of_wilds:
                        spare = spare[: len(gaps)]
                    for wilds in groups(spare, len(gaps)):
                        filled = [self.fit(c, r, suit) for c, r in zip(wilds, gaps, strict=True)]
                        play = (*map(itself, naturals), *filled)
                        if self.holds_together(play):
                            yield play

    def readings(self, words):
        """Every combination that the words may mean, each with its parts in the words' order."""
        fixed, free = {}, []
        for index, word in enumerate(words):
            card, _, role = word.partition("=")
            if role == "JK" or (role and not self.is_wild(card)):
                return
            if role or not self.is_wild(card):
                fixed[index] = role.rstrip(SUITS) or rank_of(card)
            else:
                free.append(index)
        for slots, suit in self.shapes(len(words)):
            gaps = less(slots, fixed.values())
            for filling in sorted(set(permutations(gaps))) if len(gaps) == len(free) else ():
                rank = fixed | dict(zip(free, filling, strict=True))
                play = [self.fit(w.split("=")[0], rank[i], suit) for i, w in enumerate(words)]
                if self.holds_together(play) and self.name_suits(play, words):
                    yield tuple(play)

    def name_suits(self, play, words):
        """Write the suits that the words name into the play; false if one is not allowed."""
        for index, word in enumerate(words):
            if "=" in word and word[-1] in SUITS:
                held = [part.suit for part in play]
                allowed = word[-1] == held[index] if held[index] else word[-1] not in held
                if not (self.rules.wilds_start_lock and allowed):
                    return False
                play[index] = play[index]._replace(suit=word[-1])
        return True

    # Whether a combination may be played

    def is_reversed(self):
        return self.revolution != self.jack_back

    def strength(self, rank):
        if rank == "JK":
            return 99
        return 12 - self.order.index(rank) if self.is_reversed() else self.order.index(rank)

    def weakest(self, play):
        return min(map(self.strength, ranks(play)))

    def standing(self, play):
        suits = [SUITS.find(part.card[-1]) for part in play if not part.stands_in]
        natural = self.rules.natural_beats_wild and is_natural(play)
        return self.weakest(play), natural, self.rules.suit_order and max(suits)

    def privilege(self, play):
        cards = [part.card for part in play]
        if is_run(play) or not is_natural(play):
            return None
        if all(card in self.rules.trumps for card in cards):
            return "trump"
        if self.rules.spade_three and cards == ["3S"] and ranks(self.pile) == ["JK"]:
            return "spade_three"
        social = {11: "J", 12: "Q", 13: "K"}.get(self.seats, str(self.seats))
        if self.rules.social == "playable" and self.pile and play[0].rank == social:
            return "social"
        return None

    def fault(self, play):
        pile = self.pile
        if not pile or self.privilege(play):
            return None
        if (len(play), is_run(play)) != (len(pile), is_run(pile)):
            return "wrong_shape"
        if is_run(play) and not self.rules.run_overlap:
            strong = self.weakest(play) > max(map(self.strength, ranks(pile)))
        elif self.standing(play) == self.standing(pile):
            strong = self.rules.matching != "exceed"
        else:
            strong = self.standing(play) > self.standing(pile)
        if not strong:
            return "too_weak"
        if self.suit_lock and less([part.suit for part in play if part.suit], self.suit_lock):
            return "locked"
        if self.number_lock and play[0].rank != "JK" and not self.is_one_step(play):
            return "locked"
        return None

    def is_one_step(self, play):
        return self.weakest(play) == self.weakest(self.pile) + 1

    def legal_plays(self, cards, one_choice_of_wilds=False):
        by_rank = {}
        for card in cards:
            by_rank.setdefault(rank_of(card), []).append(card)
        longest_set = max(map(len, by_rank.values()), default=0)
        sizes = {*range(1, longest_set + 1), len(self.pile)} if self.pile else range(1, len(cards) + 1)
        for size in sizes:
            if not self.pile or size == len(self.pile):
                plays = self.plays(cards, size, one_choice_of_wilds)
            else:  # only a natural set can go on a pile of another size
                enough = [same for same in by_rank.values() if len(same) >= size]
                plays = (tuple(map(itself, group)) for same in enough for group in groups(same, size))
            yield from (play for play in plays if not self.fault(play))

    def judge(self, words):
        readings = list(self.readings(words))
        legal = [play for play in readings if not self.fault(play)]
        if not legal:
            raise Refused(max([FAULTS[0], *map(self.fault, readings)], key=FAULTS.index))

        def themselves(play):
            return {i for i, part in enumerate(play) if not part.stands_in and "=" not in words[i]}

        best = [a for a in legal if not any(themselves(a) < themselves(b) for b in legal)]
        if len({tuple(sorted((p.rank, p.suit) for p in play)) for play in best}) > 1:
            raise Refused("ambiguous")
        return best[0]

    # Moves

    def move(self, text):
        seat, *words = text.split()
        seat, verb = int(seat), words[0] if words[0] in ("give", "discard") else None
        debt = next((debt for debt in self.owed if debt[0] == seat), None)
        cards = [word.split("=")[0] for word in words[bool(verb) :]]
        if self.finish:
            raise Refused("round_over")
        if seat != self.turn and not debt:
            raise Refused("not_your_turn")
        if (debt or verb) and (not debt or debt[1:3] != (verb, len(cards))):
            raise Refused("bad_choice")
        if words == ["pass"]:
            self.let_pass(seat)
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

    def let_pass(self, seat):
        if not self.pile:
            raise Refused("must_lead")
        self.passed.append(seat)
        if self.rules.pass_locks_out:
            self.locked_out.append(seat)
        self.move_on()

    def play(self, seat, play):
        rules, privilege, held = self.rules, self.privilege(play), ranks(play)
        strongest = max(self.order, key=self.strength)
        foul = privilege == "trump" or any(part.card == "JK" for part in play)
        foul = foul or strongest in held or (rules.eight_kill and "8" in held)
        self.hand_over(seat, None, [part.card for part in play])
        self.owner, self.passed = seat, []
        self.effects = SimpleNamespace(
            foul=rules.forbidden_finish and foul and not self.hands[seat] and privilege != "social",
            clears=privilege in ("trump", "spade_three"),
            skips=0,
            choices=[],
        )
        if not privilege:
            self.compare_with_pile(play)
            self.set_off(play)
        if privilege != "social":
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
        if not pile:
            return
        if rules.suit_lock and self.lock_suits(play) == self.lock_suits(pile):
            self.suit_lock = self.suit_lock or self.lock_suits(play)
        if rules.number_lock and self.is_one_step(play):
            self.number_lock = True
        if rules.matching == "match_skips" and self.standing(play) == self.standing(pile):
            self.effects.skips += 1

    def set_off(self, play):
        rules, held, effects = self.rules, ranks(play), self.effects
        if len(play) >= ((rules.revolution_run or 99) if is_run(play) else 4):
            self.revolution ^= rules.revolution == "ranks"
            self.direction *= -1 if rules.revolution == "direction" else 1
        self.jack_back ^= rules.jack_back and "J" in held
        self.direction *= -1 if rules.nine_reverse and "9" in held else 1
        effects.skips += held.count("5") * rules.five_skip
        effects.clears |= (rules.eight_kill and "8" in held) or (rules.twos_clear and "2" in held)
        effects.choices = [
            ("give", held.count("7") * rules.seven_pass),
            ("discard", held.count("10") * rules.ten_discard),
        ]

    def settle(self, seat):
        effects = self.effects
        while effects.choices:
            verb, count = effects.choices.pop(0)
            if count := min(count, len(self.hands[seat])):
                self.owed = [(seat, verb, count, self.after(seat)[0] if verb == "give" else None)]
                return
        if not self.hands[seat]:
            self.go_out(seat, effects.foul)
        if self.finish:
            self.turn = None
        elif effects.clears or (self.rules.unbeatable_clears and not self.can_be_answered()):
            self.clear()
        else:
            self.passed = self.waiting()[: effects.skips]
            self.move_on()

    def can_be_answered(self):
        return any(self.legal_plays(self.unseen, one_choice_of_wilds=True))

    def go_out(self, seat, foul):
        first = not foul and not self.top and self.previous
        (self.bottom if foul else self.top).append(seat)
        if first and self.rules.gekokujo and seat == self.previous[-1]:
            self.finish = self.previous[::-1]
            return
        if first and self.rules.capital_fall and self.hands[self.previous[0]]:
            self.hands[self.previous[0]] = []
            self.bottom.append(self.previous[0])
        if len(self.after(seat)) <= 1:
            self.finish = self.top + self.after(seat) + self.bottom[::-1]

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
