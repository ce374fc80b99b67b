"""This module narrates a round's events, in a few words each."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from bot.text.cards import card_count, cards_label, play_label, ranks_label
from bot.text.locales import _
from bot.text.phrases import dotted, first_few, lines, listed, small, with_icon
from bot.text.powers import rule_text
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RuleText
from bot.text.titles import badge, title
from engine.cards import Card, Hand, cards_in, size
from engine.events import TURNS, Event, Kind, Transfer
from engine.options import Options, option_behind
from engine.plays import Play
from engine.rulebook import Rulebook
from engine.rules import CATALOGUE
from engine.views import SeatView

_MOST_LISTED = 3
_PURGE_ROOM = 120
"""If the list of who discarded what is longer than this many characters, only a count is shown."""


def last_moves(events: Sequence[Event], count: int, back_to: int | None = None) -> list[Sequence[Event]]:
    """Return the events of the last `count` moves, grouped by move and oldest first.

    Go back no further than the latest move of the seat `back_to`.
    """
    moves: list[Sequence[Event]] = []
    end = len(events)
    for index in range(end - 1, -1, -1):
        if len(moves) == count:
            break
        if events[index].kind in TURNS:
            moves.append(events[index:end])
            end = index
            if events[index].seat == back_to:
                break
    return moves[::-1]


def is_upset(event: Event) -> bool:
    """Return whether an event is a rule assigning a finishing place, as a forbidden finish does."""
    if event.kind is Kind.FIRED:
        return bool(CATALOGUE[option_behind(event.rule)].first_out)
    return event.kind is Kind.DEMOTED


def count_set_aside(rules: Rulebook, held: int) -> int:
    """Return how many cards an even deal left over, or 0 for a record that holds only part of a deck."""
    left = size(rules.deck) - held
    return left if left == size(rules.deck) % rules.seats else 0


def set_aside(rules: Rulebook, hands: Sequence[Hand]) -> list[Card]:
    """Return the cards that an even deal left over. This needs every hand, so only a replay uses it."""
    dealt = sum(hands)
    return rules.weakest_first(rules.deck - dealt) if count_set_aside(rules, size(dealt)) else []


@dataclass(frozen=True, slots=True)
class Narrator:
    """A narrator puts one round's events into words."""

    options: Options
    seats: int
    name: Callable[[int], str]
    render: RenderOptions
    drivers: Collection[int] = ()
    """These are the seats of designated drivers, who owe no forfeits."""
    titled_names: Sequence[str] = ()
    """These are the names with their titles, by seat, if the players have titles."""

    def titled(self, seat: int) -> str:
        return self.titled_names[seat] if self.titled_names else self.name(seat)

    def rule(self, event: Event, label: bool = False) -> RuleText:
        return rule_text(event.rule, self.options, self.render, label)

    def effects(self, events: Sequence[Event], label: bool = False) -> list[str]:
        """Name the rules that a play triggered, in a word or two each."""
        if not any(event.rule for event in events):
            return []
        words = [self.rule(event, label).effect for event in events if event.kind is Kind.FIRED]
        words += [self.rule(event, label).effect for event in events if self._toast(event)]
        skips = (self.rule(event, label) for event in events if event.kind is Kind.SKIPPED)
        words += [skip.effect for skip in skips if skip.always_foretold]
        return list(dict.fromkeys(filter(None, words)))

    def offer(self, view: SeatView, play: Play) -> str:
        """Return the label of a play's button, which shows its cards and what it would do."""
        return dotted(play_label(play), self._forecast(view.foresee(play), view.seat))

    def _forecast(self, events: Sequence[Event], seat: int) -> str:
        kinds = {event.kind for event in events if event.seat == seat}
        if Kind.DEMOTED in kinds:
            return _("foul: last place!")
        if Kind.WENT_OUT in kinds:
            # Translators: after the cards on a button: this play empties your hand.
            return _("go out!")
        words = self.effects(events, label=True)
        if any(event.kind is Kind.CLEARED for event in events):
            for cause in [event for event in events if event.kind is Kind.FIRED][-1:]:
                if CATALOGUE[option_behind(cause.rule)].out_of_turn:
                    return first_few(words, _MOST_LISTED)
                if not (text := self.rule(cause)).always_foretold:
                    words = [word for word in words if word != text.effect]
            # Translators: after the cards on a button: this play clears the pile. Keep it short.
            words.append(_("clears"))
        elif any(event.kind is Kind.SKIPPED for event in events):
            # Translators: after the cards on a button: this play skips a player. Keep it short.
            words.append(_("skips"))
        return listed(words)

    def _toast(self, event: Event) -> tuple[str, str] | None:
        """Return the plain and drinking lines for a forfeit that everyone owes.

        Every seat has such an event, so only the first seat's gets the lines.
        """
        return self.rule(event).toast if event.kind is Kind.FORFEIT and event.seat == 0 else None

    def _purge(self, events: Sequence[Event], in_full: bool) -> str:
        purged = [event for event in events if event.kind is Kind.PURGED]
        lost = listed(f"{self.name(event.seat)} {cards_label(cards_in(event.cards))}" for event in purged)
        if len(lost) > _PURGE_ROOM and not in_full:
            lost = card_count(sum(event.number for event in purged))
        told = (
            _("{name} named {ranks} (discarded: {cards})")
            if purged
            else _("{name} named {ranks} (nobody held any)")
        )
        ranks = ranks_label(cards_in(events[0].cards))
        return told.format(name=self.name(events[0].seat), ranks=ranks, cards=lost)

    def move(self, events: Sequence[Event], in_full: bool = False) -> str:
        """Describe a move and the rules that it triggered, such as "Ben 9♠ 9♥, lock!"."""
        event, name = events[0], self.name(events[0].seat)
        if event.play:
            told = f"{name} {play_label(event.play)}"
        elif event.kind is Kind.PASSED:
            owes = event.seat not in self.drivers and any(other.kind is Kind.FORFEIT for other in events)
            forfeit = _("{name} passed, and drinks") if self.render.drinks else _("{name} passed: a forfeit")
            told = (forfeit if owes else _("{name} passed")).format(name=name)
        elif event.kind is Kind.DISCARDED:
            told = _("{name} discarded {cards}").format(name=name, cards=cards_label(cards_in(event.cards)))
        elif event.kind is Kind.NAMED:
            told = self._purge(events, in_full)
        else:
            told = self.handover(event)
        set_off = first_few(self.effects(events), _MOST_LISTED)
        parts = [told, _("{effect}!").format(effect=set_off)] if set_off else [told]
        skipped = [self.name(other.seat) for other in events if other.kind is Kind.SKIPPED]
        if skipped:
            parts.append(_("skips {names}").format(names=first_few(skipped, _MOST_LISTED)))
        return listed(parts)

    def outcome(self, events: Sequence[Event]) -> str:
        """Describe a move, and say who went out or dropped out because of it."""
        told = [self.move(events, in_full=True)]
        for event in events[1:]:
            if event.kind is Kind.WENT_OUT:
                # Translators: to go out is to play one's last card.
                goes = _("{name} goes out") if events[0].kind is Kind.NAMED else _("goes out")
                told.append(goes.format(name=self.name(event.seat)))
            elif event.kind is Kind.DEMOTED:
                dropped = _("{name} drops out ({rule})")
                told.append(dropped.format(name=self.name(event.seat), rule=self.rule(event).name))
        return listed(told)

    def upset(self, event: Event) -> str:
        """Describe an event in which a rule assigned a finishing place, and explain that rule."""
        return lines(self.moment(event), small(self.rule(event).about))

    def handover(self, event: Event) -> str:
        """Describe cards changing hands in public, giving their number but not the cards."""
        assert event.to is not None
        return _("{giver} gave {taker} {cards}").format(
            giver=self.name(event.seat), taker=self.name(event.to), cards=card_count(event.number)
        )

    def transfer(self, transfer: Transfer, seat: int) -> str:
        """Describe cards changing hands to their giver or taker, naming the cards."""
        cards = self.render.cards(cards_in(transfer.cards))
        if transfer.kind is Kind.RETURNED:
            told = _("You gave back {cards}") if transfer.giver == seat else _("You got back {cards}")
            return told.format(cards=cards)
        tribute = transfer.kind is Kind.PAID_TRIBUTE
        if transfer.giver == seat:
            told = _("Tribute to {name}: {cards}") if tribute else _("You gave {name} {cards}")
            return told.format(name=self.titled(transfer.taker), cards=cards)
        told = _("Tribute from {name}: {cards}") if tribute else _("{name} gave you {cards}")
        return told.format(name=self.titled(transfer.giver), cards=cards)

    def moment(self, event: Event) -> str:
        """Return the headline for a notable event, such as a revolution, or "" for any other event."""
        if event.kind is Kind.WENT_OUT:
            earned = title(self.options, event.number, self.seats, self.render)
            line = _("**{name}** is out: {title}!").format(name=self.name(event.seat), title=earned)
            return f"{self.render.icon(badge(self.options, event.number, self.seats))} {line}"
        if toast := self._toast(event):
            return with_icon(toast[self.render.drinks], self.render.icon)
        line = self.rule(event).moments.get(event.kind, "") if event.rule else ""
        return line and with_icon(line, self.render.icon).format(name=self.titled(event.seat))
