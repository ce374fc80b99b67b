"""The half of the referee that reads cards as a play, and says whether it may be made."""

from collections import namedtuple
from functools import cache
from itertools import combinations, permutations

from tests.engine.referee_options import SUITS

# Refusals of a reading, from the one that gets least far.
FAULTS = ["not_a_combination", "wrong_shape", "too_weak", "locked"]

# One card of a play, with the rank and suit it counts as. A play is a tuple of these.
Part = namedtuple("Part", "card rank suit stands_in")


class Refused(Exception):
    pass


@cache
def rank_of(card):
    return card if card == "JK" else card[:-1]


@cache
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


def by_rank(cards):
    same = {}
    for card in cards:
        same.setdefault(rank_of(card), []).append(card)
    return same


def less(cards, gone):
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return left


class Judge:
    """It reads the rules and the pile that `Referee` keeps."""

    # What cards can be read as

    def is_wild(self, card):
        if card == "JK":
            return self.rules.jokers_wild
        return card in self.rules.wild_cards or rank_of(card) in self.rules.wild_cards

    def shapes(self, size, runs=True):
        """Yield every combination of this size, as its ranks and, for a run, its suit.

        The strongest sets come first, so that a search for any answer to the pile soon ends.
        """
        for rank in ["JK", *(self.order if self.is_reversed() else self.order[::-1])]:
            yield [rank] * size, ""
        if runs and self.rules.runs and size >= 3:
            for low in range(len(self.order) + 1 - size):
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

    def plays(self, cards, size, one_choice_of_wilds=False, runs=True):
        wild, same = [card for card in cards if card in self.wilds], by_rank(cards)
        for slots, suit in self.shapes(size, runs):
            own = [rank + suit for rank in slots if rank + suit in cards] if suit else same.get(slots[0], [])
            if not own:
                continue
            for count in range(max(1, size - len(wild)), min(size, len(own)) + 1):
                for naturals in groups(own, count):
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
        return -self.order.index(rank) if self.is_reversed() else self.order.index(rank)

    def weakest(self, play):
        return min(map(self.strength, ranks(play)))

    def standing(self, play):
        suits = [SUITS.find(part.card[-1]) for part in play if not part.stands_in]
        natural = self.rules.natural_beats_wild and is_natural(play)
        return self.weakest(play), natural, self.rules.suit_order and max(suits)

    def counted_ranks(self, play):
        """The ranks of a play, to a rule or power that looks for one."""
        return ranks(play) if self.rules.run_effects or not is_run(play) else []

    def powers(self, play, effect):
        """The N of each power with this effect that the play sets off."""
        found = []
        for power in self.rules.powers:
            rank, count = power["rank"], power.get("count", 0)
            if power["effect"] != effect or (count and (is_run(play) or len(play) != count)):
                continue
            if rank == "any" and play[0].rank != "JK":
                found.append(1)
            elif rank in self.counted_ranks(play):
                found.append(ranks(play).count(rank))
        return found

    def completes(self, play, seat):
        if not self.rules.complete_four or not self.pile or is_run(self.pile) or seat == self.owner:
            return False
        same_rank = set(ranks(play)) == set(ranks(self.pile)) != {"JK"}
        return same_rank and is_natural(play) and self.in_row + len(play) == 4

    def privilege(self, play):
        cards = [part.card for part in play]
        if is_run(play) or not is_natural(play):
            return None
        if all(card in self.rules.trumps for card in cards):
            return "trump"
        if self.powers(play, "sweep"):
            return "sweep"
        if self.rules.spade_three and cards == ["3S"] and ranks(self.pile) == ["JK"]:
            return "spade_three"
        if self.completes(play, self.turn):
            return "completion"
        if len(play) == len(self.pile) and not is_run(self.pile) and self.powers(play, "transparent"):
            return "transparent"
        social = {11: "J", 12: "Q", 13: "K"}.get(self.seats, str(self.seats))
        if self.rules.social == "playable" and self.pile and play[0].rank == social:
            return "social"
        return None

    def fault(self, play):
        pile = self.pile
        if self.must_hold and self.must_hold not in [part.card for part in play]:
            return "locked"
        if not pile or self.privilege(play):
            return None
        if (
            self.rules.bigger_sets != "off"
            and len(play) > len(pile)
            and not is_run(play)
            and not is_run(pile)
        ):
            if self.rules.bigger_sets == "equal_or_higher" and self.weakest(play) < self.weakest(pile):
                return "too_weak"
            return "locked" if self.suit_lock or self.number_lock or self.must_match else None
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
        if self.must_match and self.standing(play) != self.standing(pile):
            return "locked"
        if self.suit_lock and less([part.suit for part in play if part.suit], self.suit_lock):
            return "locked"
        if self.number_lock and play[0].rank != "JK" and not self.is_one_step(play):
            return "locked"
        return None

    def is_one_step(self, play):
        return self.weakest(play) == self.weakest(self.pile) + 1

    def legal_plays(self, cards, one_choice_of_wilds=False):
        sets = by_rank(cards).values()
        longest_set = max(map(len, sets), default=0)
        sizes = {*range(1, longest_set + 1), len(self.pile)} if self.pile else range(1, len(cards) + 1)
        bigger = self.pile and self.rules.bigger_sets != "off"
        if bigger:
            sizes |= {*range(len(self.pile), longest_set + sum(map(self.is_wild, cards)) + 1)}
        for size in sorted(sizes, key=lambda size: size != len(self.pile)):
            if not self.pile or size == len(self.pile):
                plays = self.plays(cards, size, one_choice_of_wilds, runs=not self.pile or is_run(self.pile))
            elif bigger and size > len(self.pile):
                plays = self.plays(cards, size, one_choice_of_wilds, runs=False)
            else:  # only a natural set can go on a pile of another size
                enough = [same for same in sets if len(same) >= size]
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
