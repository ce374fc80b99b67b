"""What each kind of reason claims of a move that the referee has made."""

from engine.coach.reasons import Fact, Reason
from tests.engine.coach.made_moves import cards_of, copied
from tests.engine.referee_plays import less, rank_of


class Claim:
    """One method for each kind of reason. `other` is the better move, for a reason against `move`."""

    def __init__(self, reason, move, other=None):
        self.groups = [group.split() for group in reason.cards.split(",")]
        self.cards, self.number, self.total = sorted(self.groups[0]), reason.number, reason.total
        self.move, self.other, self.basis = move, other, reason.basis

    def rests_on(self, move):
        """Whether the reason's basis is true of the move whose answers it counts."""
        table = move.facing(None)
        if self.basis in ("suit_lock", "lock"):
            is_suit = bool(table.suit_lock) and not table.number_lock
            table.suit_lock = table.number_lock = None
            freed = [play for play in table.legal_plays(move.unseen) if move.facing(None).fault(play)]
            return freed and (is_suit or self.basis == "lock")
        if self.basis == "turns_order":
            return table.is_reversed() != move.before.is_reversed()
        if self.basis == "short_hands":
            return not move.answers and list(table.legal_plays(move.unseen))
        if self.basis == "better_cards_gone":
            return not list(table.legal_plays(move.unseen))
        return move.clears if self.basis == "clears" else self.basis is None

    def goes_out(self):
        return not self.move.left

    def sheds_the_rest(self):
        return self.cards == self.move.left and self._owed() == len(self.cards)

    def finish_next(self):
        return self.move.runs_out([self.cards])

    def way_out(self):
        return len(self.groups) > 1 and self.move.runs_out(self.groups)

    def one_play_left(self):
        return self.cards == self.move.left and any(not lead.fouls for lead in self.move.leads(self.cards))

    def sheds_foul(self):
        table, play = self.move.before, self.move.play
        return self.move.left and (table.is_foul(play, table.privilege(play)) or table.is_foul(play, None))

    def revolution(self):
        return (self.number, self.total) == (sum(gain > 0 for gain in self.move.gains()), len(self.move.left))

    def sheds_more(self):
        return self.number == self._owed()

    def wins_lead_for(self):
        return self.move.wins and self.move.leads(self.cards)

    def clears(self):
        return self.move.clears

    def unbeatable(self):
        return self.move.wins

    def shuts_out(self):
        return self.number in self.move.waiting and all(len(play) > self.number for play in self.move.answers)

    def locks_for_winner(self):
        return self.move.locks and self.keeps_winner()

    def locks(self):
        return self.move.locks

    def few_cards_answer(self):
        return self.cards == sorted(self.move.answering)

    def few_ranks_answer(self):
        ranks = {part.rank for play in self.move.answers for part in play}
        return ranks == set(map(rank_of, self.cards))

    def blocks(self):
        table, play = self.move.before, self.move.play
        highest = max(
            table.weakest(other.play) for other in self.move.choices if len(other.play) == len(play)
        )
        return self.number in self.move.waiting and table.weakest(play) == highest

    def skips(self):
        return self.move.clears or self.number == len(self.move.after.passed)

    def outranks(self):
        return (self.number, self.total) == (len(self.move.answering), len(self.move.unseen))

    def beats_nothing(self):
        return not self.move.before.pile and all(map(self.move.beats_nothing, self.move.gone))

    def many_cards(self):
        return self.number == len(self.move.gone) > 2

    def keeps_winner(self):
        return any(up.wins for up in self.move.follow_ups(self.cards))

    def keeps_higher(self):
        return self.move.follow_ups(self.cards)

    def spares_group(self):
        move, table = self.move, self.move.before
        if move.play:
            lower = [other for other in move.choices if table.weakest(other.play) < table.weakest(move.play)]
            split = lower and all(other.splits_any() for other in lower)
        else:
            lower = [card for card in move.left if move.strength(card) < max(map(move.strength, move.gone))]
            groups = [cards_of(play) for size in (2, 3) for play in table.plays(move.hand, size)]
            split = lower and all(any(card in group for group in groups) for card in lower)
        return split and move.is_group(self.cards) and not less(self.cards, move.left)

    def weakest(self):
        move = self.move
        lowest = max(map(move.strength, move.gone)) < min(map(move.strength, move.left))
        return lowest and self.number == len(move.gone)

    def lone_cards(self):
        table = self.move.before
        naturals = [card for card in self.move.hand if not table.is_wild(card)]
        grouped = {part.card for size in (2, 3) for play in table.plays(naturals, size) for part in play}
        return self.number == len(self.move.gone) and grouped.isdisjoint(self.move.gone)

    def cheapest(self):
        table = self.move.before
        lowest = min(table.weakest(other.play) for other in self.move.choices)
        return table.pile and table.weakest(self.move.play) == lowest and not less(self.cards, self.move.left)

    def only_answer(self):
        meanings = {tuple(sorted(part.rank for part in other.play)) for other in self.move.choices}
        return self.move.before.pile and len(meanings) == 1 and self.number == len(self.move.left)

    def whole_group(self):
        rank = rank_of(self.cards[0])
        return (
            self.cards == self.move.gone == sorted(card for card in self.move.hand if rank_of(card) == rank)
        )

    def plays_left(self):
        return self.move.empties_in(self.number)

    def no_answer(self):
        return not self.move.choices

    def takes_lead(self):
        return self.move.clears

    def avoids_foul(self):
        choices = self.move.choices
        return choices and all(other.fouls or (other.left and _only_fouls(other)) for other in choices)

    def saves_wild(self):
        wilds = [[p.card for p in other.play if p.stands_in or p.card == "JK"] for other in self.move.choices]
        return all(wilds) and self.cards in map(sorted, wilds)

    def keeps_group(self):
        return any(other.splits(self.cards) for other in self.move.choices)

    def keeps_group_and_cards(self):
        return self.keeps_group() and sorted(self.groups[1]) in [other.gone for other in self.move.choices]

    def saves_winner(self):
        return self.saves_cards() and any(lead.wins for lead in self.move.leads(self.cards))

    def saves_strongest(self):
        rest, strength = less(self.move.hand, self.cards), self.move.strength
        return self.saves_cards() and min(map(strength, self.cards)) > max(map(strength, rest))

    def would_be_answered(self):
        return any(
            other.gone == self.cards and len(other.answering) == self.number for other in self.move.choices
        )

    def saves_cards(self):
        return self.cards in [other.gone for other in self.move.choices]

    def purges_stronger(self):
        move = self.move
        stronger = min(map(move.strength, self.cards)) > max(map(move.strength, move.left))
        return stronger and not less(self.cards, self._purged())

    def purges_own(self):
        return self.cards == self.move.gone

    def purges_others(self):
        return not self.move.gone and self.number == len(self._purged())

    def fouls(self):
        return self.move.fouls and not self.other.fouls

    def leaves_foul(self):
        return self.cards == self.move.left and _only_fouls(self.move) and not _only_fouls(self.other)

    def lets_out(self):
        return self.number in self.move.waiting and self.number in map(len, self.move.answers)

    def bad_revolution(self):
        return (self.number, self.total) == (sum(gain < 0 for gain in self.move.gains()), len(self.move.left))

    def splits(self):
        return self.move.splits(self.cards) and not self.other.splits(self.cards)

    def splits_last_winner(self):
        return self.splits() and not any(lead.wins for lead in self.move.leads())

    def spends_last_winner(self):
        kept = any(lead.wins for lead in self.other.leads(self.cards))
        return kept and less(self.cards, self.move.left) and not any(lead.wins for lead in self.move.leads())

    def spends_wild(self):
        wilds = sorted(part.card for part in self.move.play if part.stands_in or part.card == "JK")
        return self.cards == wilds and not any(
            part.stands_in or part.card == "JK" for part in self.other.play
        )

    def spends_winner(self):
        return self._spends() and any(lead.wins for lead in self.other.leads(self.cards))

    def spends_strongest(self):
        strength = self.move.strength
        return self._spends() and min(map(strength, self.cards)) > max(map(strength, self.move.left))

    def overpays(self):
        table = self.move.before
        return self.cards == self.move.gone and table.weakest(self.other.play) < table.weakest(self.move.play)

    def gives_stronger(self):
        return self.move.verb == "give" and self._parts_with_stronger()

    def discards_stronger(self):
        return self.move.verb == "discard" and self._parts_with_stronger()

    def _parts_with_stronger(self):
        instead = less(self.other.gone, self.move.gone)
        stronger = min(map(self.move.strength, self.cards)) > max(map(self.move.strength, instead))
        return stronger and not less(self.cards, less(self.move.gone, self.other.gone))

    def spends_power(self):
        rules = self.move.before.rules
        alone = [power for power in rules.powers if power.get("count", 0) <= 1]
        ranks = [power["rank"] for power in alone if power["effect"] in ("sweep", "transparent")]
        ranks += [str(self.move.before.seats)] if rules.social == "playable" else []
        is_kept = not less(self.cards, self.other.left)
        return is_kept and not less(self.cards, self.move.gone) and set(map(rank_of, self.cards)) <= {*ranks}

    def easier_to_answer(self):
        counts = len(self.move.answering), len(self.other.answering)
        return (self.number, self.total) == counts and self.number > self.total

    def easier_out(self):
        return 1 in self.move.waiting and self.easier_to_answer()

    def no_follow_up(self):
        return self.move.answers and not self.move.follow_ups() and self.other.follow_ups(self.cards)

    def leaves_loose(self):
        is_loose = Claim(Reason(Fact.LONE_CARDS, number=1), self.other).lone_cards()
        is_left = self.cards == self.other.gone and not less(self.cards, self.move.left)
        return not self.move.before.pile and is_loose and is_left

    def sheds_fewer(self):
        counts = len(self.move.gone), len(self.other.gone)
        return not self.move.before.pile and (self.number, self.total) == counts and self.number < self.total

    def locks_self_out(self):
        return self.move.locks and not self.move.follow_ups()

    easily_answered = outranks

    def strands(self):
        return self.leaves_weakest() and all(map(self.move.beats_nothing, self.cards))

    def leaves_weakest(self):
        move = self.move
        ordinary = [card for card in move.left if card not in move.before.rules.trumps] or move.left
        lowest = move.strength(self.cards[0]) <= min(map(move.strength, ordinary))
        return lowest and not less(self.cards, move.left) and less(self.cards, self.other.left) == self.cards

    def more_plays(self):
        pairs = (self.move, self.number), (self.other, self.total)
        fewest = all(move.empties_in(count) and not move.empties_in(count - 1) for move, count in pairs)
        return fewest and self.number > self.total

    def leaves_pile(self):
        return self.move.verb == "pass" and self.move.rivals[self.move.before.owner] == self.number

    def sits_out(self):
        return self.move.seat in self.move.after.locked_out

    def misses_chance(self):
        return self.move.verb == "pass" and self.cards == self.other.gone

    def _spends(self):
        return (self.cards, self.number) == (self.move.gone, len(self.move.left))

    def _purged(self):
        return [card for card in self.move.unseen if rank_of(card) in self.move.words]

    def _owed(self):
        table, paid = copied(self.move.after), 0
        while table.owed and table.owed[0][1] != "name":
            seat, verb, count, _ = table.owed[0]
            table.move(f"{seat} {verb} {' '.join(table.hands[seat][:count])}")
            paid += count
        return paid


def _only_fouls(move):
    return all(move.leading.is_foul(lead.play, move.leading.privilege(lead.play)) for lead in move.leads())
