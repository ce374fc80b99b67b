"""This module draws the end of a match on the ladder."""

from bot.tables.ladder import character_of
from bot.tables.states import Ending
from bot.tables.views import HandView, TableView
from bot.text.computers import character
from bot.text.ladder import rung_name, rung_text
from bot.text.locales import _
from bot.text.phrases import dotted, lines, small
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.components import Colour, Screen, Style, button, panel, row, text, with_avatar
from cogs.table_screens.buttons import review_button
from cogs.table_screens.podium import result_heading, standing_lines
from engine.players.rungs import RUNGS


def ladder_result_screen(view: HandView, render: RenderOptions, final_moves: str) -> Screen:
    table, rung = view.table, view.table.rung
    won, finished = table.winner == view.player, table.ending is Ending.WON
    if won:
        wording = _("You beat {name}, and the whole ladder!") if rung == len(RUNGS) else _("You beat {name}!")
        heading = f"### {render.icon('🏆')} " + wording.format(name=rung_name(rung))
    elif finished:
        heading = result_heading(table, render)
    else:
        heading = "### " + _("You gave this match to {name}").format(name=rung_name(rung))
    speaker = character_of(rung) if won or not table.winner else table.winner.nickname
    face = render.faces.get(character(speaker).name)
    about = lines(small(dotted(_("Ladder"), rung_text(rung))), heading, _remark(table, speaker, won))
    if not won:
        onward = button(_("Rematch"), shared_ids.play_rung(rung), Style.BLUE)
    elif rung < len(RUNGS):
        onward = button(
            _("Meet {name}").format(name=rung_name(rung + 1)), shared_ids.ladder(rung + 1), Style.BLUE
        )
    else:
        onward = button(_("Ladder"), shared_ids.ladder(0), Style.BLUE)
    return panel(
        Colour.GOLD if won else Colour.QUIET,
        with_avatar(about, face.url if face else None),
        text(lines(standing_lines(table, render, charted=False), final_moves) if finished else ""),
        row(onward, review_button(table, 0), None if won else button(_("Ladder"), shared_ids.ladder(0))),
    )


def _remark(table: TableView, speaker: int, has_lost: bool) -> str:
    remarks = character(speaker).on_losing if has_lost else character(speaker).on_winning
    return f"*{_(remarks[table.id % len(remarks)])}*" if table.teasing else ""
