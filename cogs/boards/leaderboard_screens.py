"""This module draws the leaderboard, with its menus of boards and seasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.boards.boards import (
    ALL_TIME,
    LAST_PLACES,
    PRESIDENCIES,
    RATING,
    WINS,
    Cursor,
    Page,
    Standing,
)
from bot.boards.ratings import PROVISIONAL_ROUNDS
from bot.text.boards import board_text, board_unit, is_custom, medal, season_name, shared_places
from bot.text.locales import _
from bot.text.phrases import columns, dotted, lines, right_aligned, round_count, small, spaced, with_units
from bot.text.render_options import RenderOptions
from cogs.boards import ids
from cogs.core import shared_ids
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    jump_menu,
    panel,
    row,
    text,
)
from cogs.core.sharing import share_button

STANDARD_BOARDS = (RATING, WINS, PRESIDENCIES, LAST_PLACES)


@dataclass(frozen=True)
class BoardView:
    board: str
    season: int
    current_season: int
    keys: Mapping[str, str]
    """This maps the name of each board on offer to the short key that stands for it in a `custom_id`."""
    page: Page
    cursor: Cursor
    own: Standing | None
    is_shared: bool = False


def standing_lines(
    board: str, rows: Sequence[Standing], render: RenderOptions, own: Standing | None = None
) -> list[str]:
    scores = with_units([standing.score for standing in rows], partial(board_unit, board))
    figures = columns(
        right_aligned(f"{standing.rank}." for standing in rows),
        [score + ("?" if standing.provisional else "") for score, standing in zip(scores, rows, strict=True)],
    )
    return [
        spaced(figure, _name(standing, render, standing == own), _medal(board, standing))
        for figure, standing in zip(figures, rows, strict=True)
    ]


def _name(standing: Standing, render: RenderOptions, own: bool) -> str:
    name = render.person(standing.name, standing.rank - 1) if standing.name else _("A forgotten player")
    return f"**{name}**" if own else name


def _medal(board: str, standing: Standing) -> str:
    earned = board != LAST_PLACES and standing.score > 0 and not standing.provisional
    return medal(standing.rank - 1) if earned and standing.rank <= 3 else ""


def _standings(view: BoardView, render: RenderOptions) -> list[str]:
    board, rows, own = view.board, view.page.rows, view.own
    ended = view.season not in (ALL_TIME, view.current_season)
    if not rows:
        if ended:
            return [_("Nobody scored on this board.")]
        return [_("Nobody has scored on this board yet.") if own else _("Nobody is on this board yet.")]
    ties = shared_places([standing.rank for standing in rows])
    if own is None:
        absent = "" if ended or view.is_shared else small(_("You are not on this board yet."))
        return [*standing_lines(board, rows, render), ties, absent]
    *wording, last = standing_lines(board, rows if own in rows else [*rows, own], render, own)
    return [*wording, "" if own in rows else "⋯", last, ties]


def _paged(always: Sequence[Option], rest: Sequence[Option], before: str, after: str) -> list[Option]:
    """Fit too many options into one menu, by showing only the page of `rest` that has the chosen one.

    Options labelled `before` and `after` lead to the neighbouring pages.
    """
    if len(always) + len(rest) <= MOST_OPTIONS:
        return [*always, *rest]
    room = MOST_OPTIONS - len(always) - 2
    start = next((index for index, option in enumerate(rest) if option.chosen), 0) // room * room
    return [
        *always,
        *([Option(before, rest[start - 1].value)] if start else []),
        *rest[start : start + room],
        *([Option(after, rest[start + room].value)] if start + room < len(rest) else []),
    ]


def _board_menu(view: BoardView) -> list[Option]:
    offers = {board: Option(*_offer(board, key), board == view.board) for board, key in view.keys.items()}
    usual = [option for board, option in offers.items() if not is_custom(board)]
    custom = [option for board, option in offers.items() if is_custom(board)]
    return _paged(usual, custom, _("Previous boards…"), _("More boards…"))


def _season_menu(view: BoardView) -> list[Option]:
    seasons = [
        Option(season_name(season), str(season), chosen=season == view.season)
        for season in (view.current_season, ALL_TIME, *range(view.current_season - 1, 0, -1))
    ]
    return _paged(seasons[:2], seasons[2:], _("Later seasons…"), _("Earlier seasons…"))


def provisional_note() -> str:
    wording = _("? means under {rounds}: it ranks below the rest, and wins no medal.")
    return small(wording.format(rounds=round_count(PROVISIONAL_ROUNDS)))


def _board_text(view: BoardView, render: RenderOptions) -> str:
    name, about = board_text(view.board)
    provisional = any(standing.provisional for standing in (*view.page.rows, view.own) if standing)
    return lines(
        f"### {name}",
        small(dotted(season_name(view.season), about)),
        *_standings(view, render),
        provisional_note() if provisional else "",
    )


def shared_board_screen(view: BoardView, render: RenderOptions) -> Screen:
    """Draw a page of the leaderboard for the whole channel, without the lines about the reader."""
    return panel(Colour.GOLD, text(_board_text(replace(view, own=None, is_shared=True), render)))


def board_screen(view: BoardView, render: RenderOptions) -> Screen:
    page, key = view.page, view.keys[view.board]

    def turn(label: str, cursor: Cursor) -> Component:
        return button(
            label, ids.board_page(view.season, key, cursor.score, cursor.person_id, int(cursor.back))
        )

    before = page.rows[0].cursor(back=True) if page.rows else Cursor()
    here = ids.share_board(view.season, key, view.cursor.score, view.cursor.person_id, int(view.cursor.back))
    is_unplayed = not page.rows and view.season in (ALL_TIME, view.current_season)
    return panel(
        Colour.GOLD,
        text(_board_text(view, render)),
        jump_menu(ids.pick_board(view.season), _("Another board"), _board_menu(view)),
        jump_menu(ids.pick_season(key), _("Another season"), _season_menu(view)),
        row(
            turn(_("Previous"), before) if page.has_before else None,
            turn(_("Next"), page.rows[-1].cursor()) if page.has_after else None,
            share_button(here, Style.BLUE) if page.rows else None,
            button(_("Open a table"), shared_ids.command("start"), Style.BLUE) if is_unplayed else None,
        ),
    )


def _offer(board: str, key: str) -> tuple[str, str, str]:
    name, about = board_text(board)
    return name, key, about
