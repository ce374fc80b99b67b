"""A round's events, told in a few words each."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from bot.text.cards import card_count, cards_label, play_label
from bot.text.locales import _
from bot.text.phrases import lines, listed, small, with_icon
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from bot.text.titles import badge, title
from engine.cards import cards_in
from engine.events import Event, Kind, Transfer
from engine.options import Options
from engine.rules import CATALOGUE

_MOVES = (Kind.PLAYED, Kind.PASSED, Kind.GAVE, Kind.DISCARDED)


def last_moves(events: Sequence[Event], count: int) -> list[Sequence[Event]]:
    """The last `count` moves, oldest first, each with what it set off."""
    moves: list[Sequence[Event]] = []
    end = len(events)
    for index in range(end - 1, -1, -1):
        if len(moves) == count:
            break
        if events[index].kind in _MOVES:
            moves.append(events[index:end])
            end = index
    return moves[::-1]


def is_upset(event: Event) -> bool:
    """Whether a rule gave someone a place that they did not play for."""
    return event.kind is Kind.DEMOTED or (event.kind is Kind.FIRED and bool(CATALOGUE[event.rule].first_out))


def _toast(event: Event) -> tuple[str, str] | None:
    """The lines for a forfeit that everyone owes. The first seat's event stands for them all."""
    return RULE_TEXTS[event.rule].toast if event.kind is Kind.FORFEIT and event.seat == 0 else None


def effects(events: Sequence[Event]) -> list[str]:
    """The rules that a play set off, a word or two each."""
    words = [_(RULE_TEXTS[event.rule].effect) for event in events if event.kind is Kind.FIRED]
    words += [_(RULE_TEXTS[event.rule].effect) for event in events if _toast(event)]
    return list(dict.fromkeys(filter(None, words)))


def forecast(events: Sequence[Event], seat: int) -> str:
    """What a play would do, for its button."""
    kinds = {event.kind for event in events if event.seat == seat}
    if Kind.DEMOTED in kinds:
        return _("foul: last place!")
    words = effects(events)
    if Kind.WENT_OUT in kinds:
        return _("go out!")
    if any(event.kind is Kind.CLEARED for event in events):
        cause = [event for event in events if event.kind is Kind.FIRED][-1:]
        words = [
            word for word in words if word not in effects(cause) or RULE_TEXTS[cause[0].rule].always_foretold
        ]
        words.append(_("clears"))
    elif any(event.kind is Kind.SKIPPED for event in events):
        words.append(_("skips"))
    return listed(words)


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells one round's events."""

    options: Options
    seats: int
    name: Callable[[int], str]
    render: RenderOptions
    drivers: Collection[int] = ()
    """The seats that owe no forfeits."""

    def move(self, events: Sequence[Event]) -> str:
        """A move and what it set off, such as "Ben 9♠ 9♥, lock!"."""
        event, name = events[0], self.name(events[0].seat)
        if event.play:
            told = f"{name} {play_label(event.play)}"
        elif event.kind is Kind.PASSED:
            owes = event.seat not in self.drivers and any(other.kind is Kind.FORFEIT for other in events)
            forfeit = _("{name} passed, and drinks") if self.render.drinks else _("{name} passed: a forfeit")
            told = (forfeit if owes else _("{name} passed")).format(name=name)
        elif event.kind is Kind.DISCARDED:
            told = _("{name} discarded {cards}").format(name=name, cards=cards_label(cards_in(event.cards)))
        else:
            told = self.handover(event)
        set_off = listed(effects(events))
        parts = [told, _("{effect}!").format(effect=set_off)] if set_off else [told]
        skipped = [self.name(other.seat) for other in events if other.kind is Kind.SKIPPED]
        if skipped:
            parts.append(_("skips {names}").format(names=listed(skipped[:3]) + "…" * (len(skipped) > 3)))
        return listed(parts)

    def outcome(self, events: Sequence[Event]) -> str:
        """A move, with whom it took out of the round."""
        told = [self.move(events)]
        for event in events[1:]:
            if event.kind is Kind.WENT_OUT:
                told.append(_("goes out"))
            elif event.kind is Kind.DEMOTED:
                dropped = _("{name} drops out ({rule})")
                told.append(dropped.format(name=self.name(event.seat), rule=_(RULE_TEXTS[event.rule].name)))
        return listed(told)

    def upset(self, event: Event) -> str:
        """An upset, and the rule behind it."""
        return lines(self.moment(event), small(_(RULE_TEXTS[event.rule].about)))

    def handover(self, event: Event) -> str:
        """Cards changing hands, as everyone may know it."""
        assert event.to is not None
        return _("{giver} gave {taker} {cards}").format(
            giver=self.name(event.seat), taker=self.name(event.to), cards=card_count(event.number)
        )

    def transfer(self, transfer: Transfer, seat: int) -> str:
        """Cards changing hands, told to one of the two who saw them."""
        cards = self.render.cards(cards_in(transfer.cards))
        tribute = transfer.kind is Kind.PAID_TRIBUTE
        if transfer.giver == seat:
            told = (
                _("You gave {name} {cards}, your best, as tribute")
                if tribute
                else _("You gave {name} {cards}")
            )
            return told.format(name=self.name(transfer.taker), cards=cards)
        told = _("{name} gave you {cards} as tribute") if tribute else _("{name} gave you {cards}")
        return told.format(name=self.name(transfer.giver), cards=cards)

    def moment(self, event: Event) -> str:
        """The line that a big moment gets; nothing for any other event."""
        if event.kind is Kind.WENT_OUT:
            earned = title(self.options, event.number, self.seats, self.render)
            line = _("**{name}** is out: {title}!").format(name=self.name(event.seat), title=earned)
            return f"{self.render.icon(badge(self.options, event.number, self.seats))} {line}"
        if toast := _toast(event):
            return with_icon(_(toast[self.render.drinks]), self.render.icon)
        line = RULE_TEXTS[event.rule].moments.get(event.kind, "") if event.rule else ""
        return line and with_icon(_(line), self.render.icon).format(name=self.name(event.seat))
