"""This module draws the ladder and its board."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.tables.ladder import PRESET, ROUNDS, Climb, Climber, RungRecord, character_of
from bot.text.boards import medal
from bot.text.ladder import introduction, rung_name, rung_text
from bot.text.locales import _
from bot.text.phrases import columns, dotted, lines, right_aligned, round_count, small, spaced
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Option,
    Screen,
    Style,
    button,
    divider,
    panel,
    row,
    select,
    text,
    with_avatar,
)
from cogs.ladder import ids
from engine.players.rungs import RUNGS

PAGE = 10


class BoardPage(NamedTuple):
    number: int
    rows: Sequence[Climber]
    has_more: bool
    own: Climber | None


def ladder_screen(climb: Climb, rung: int, render: RenderOptions) -> Screen:
    """Introduce one open rung, above the whole ladder and the button that plays it."""
    name, face = rung_name(rung), render.faces.get(rung_name(rung))
    about = lines(small(dotted(_("Ladder"), rung_text(rung))), f"## {name}", introduction(rung))
    others = [
        Option(rung_name(other), str(other), rung_text(other))
        for other in range(climb.highest_open, 0, -1)
        if other != rung
    ]
    label = _("Continue") if climb.playing == rung else _("Play {name}").format(name=name)
    return panel(
        Colour.GOLD if climb.beaten == len(RUNGS) else Colour.FELT,
        with_avatar(about, face.url if face else None),
        divider(),
        text(lines(*(_rung_line(climb, each.number, rung, render) for each in reversed(RUNGS)))),
        text(small(_terms(climb, rung, render))),
        select(ids.pick_rung(), _("Another rung"), others) if others else None,
        row(button(label, shared_ids.play_rung(rung), Style.BLUE), button(_("Board"), ids.ladder_board(0))),
    )


def _rung_line(climb: Climb, rung: int, shown: int, render: RenderOptions) -> str:
    name, record = render.computer(character_of(rung)), climb.records[rung - 1]
    mark = "✅" if record.wins else "🔒" if rung > climb.highest_open else "👉"
    state = _("playing now") if climb.playing == rung else _record(record)
    return dotted(spaced(mark, f"`{rung}`", f"**{name}**" if rung == shown else name), state)


def _record(record: RungRecord) -> str:
    return dotted(
        _("won {count}").format(count=record.wins) if record.wins else "",
        _("lost {count}").format(count=record.losses) if record.losses else "",
    )


def _terms(climb: Climb, rung: int, render: RenderOptions) -> str:
    """Say what the match is, and what winning it does."""
    match = _("{rounds} of {rules} against {name} and a friend.").format(
        rounds=round_count(ROUNDS), rules=rules_title(PRESET, "", render), name=rung_name(rung)
    )
    opens = _("Win to open the next rung.") if climb.beaten < rung < len(RUNGS) else ""
    return spaced(match, opens, _("There are no hints, and walking out is a loss."))


def board_screen(page: BoardPage, render: RenderOptions) -> Screen:
    below = [page.own] if page.own and page.own not in page.rows else []
    climbers = [*page.rows, *below]
    ranks = columns(right_aligned(f"{each.rank}." for each in climbers)) if climbers else []
    wording = [
        _climber_line(rank, each, each == page.own, render)
        for rank, each in zip(ranks, climbers, strict=True)
    ]
    if below:
        wording.insert(-1, "⋯")
    about = small(_("The highest rung beaten, and the matches that it took to get there."))
    return panel(
        Colour.GOLD,
        text(lines(f"### {_('Ladder')}", about, *(wording or [_("Nobody here has beaten a rung yet.")]))),
        row(
            button(_("Previous"), ids.ladder_board(page.number - 1)) if page.number else None,
            button(_("Next"), ids.ladder_board(page.number + 1)) if page.has_more else None,
            button(_("Back"), shared_ids.ladder(0), Style.BLUE),
        ),
    )


def _climber_line(rank: str, climber: Climber, is_own: bool, render: RenderOptions) -> str:
    name = render.person(climber.name, climber.rank - 1)
    # Translators: this person has beaten the computer {name}, after {count} matches on the ladder.
    beaten = _("{name} in {count}").format(
        name=render.computer(character_of(climber.beaten)), count=climber.matches
    )
    who = spaced(
        rank, f"**{name}**" if is_own else name, medal(climber.rank - 1) if climber.rank <= 3 else ""
    )
    return dotted(who, beaten)
