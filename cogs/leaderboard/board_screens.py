"""The leaderboard, a season's podium and a person's stats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.model.boards import ALL_TIME, LAST_PLACES, PRESIDENCIES, RATING, WINS, Cursor, Page, Standing, Stats
from bot.model.ratings import PROVISIONAL_ROUNDS
from bot.text.achievements import ACHIEVEMENT_TEXTS
from bot.text.board_names import board_text, is_custom, rating_span, season_name
from bot.text.locales import _
from bot.text.phrases import dotted, lines, listed, number_text, round_count, small
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Component,
    Option,
    Screen,
    Style,
    Upload,
    button,
    panel,
    picture,
    row,
    select,
    text,
)
from cogs.leaderboard import ids
from cogs.table_screens.results import medal
from engine.feats import Feat

STANDARD_BOARDS = (RATING, WINS, PRESIDENCIES, LAST_PLACES)


@dataclass(frozen=True)
class BoardView:
    board: str
    season: int
    current_season: int
    keys: Mapping[str, str]
    """Every board on offer, with what stands for it in a `custom_id`."""
    page: Page
    own: Standing | None


def _is_provisional(board: str, standing: Standing) -> bool:
    return board == RATING and standing.rounds < PROVISIONAL_ROUNDS


def _score(board: str, standing: Standing) -> str:
    return number_text(standing.score) + "?" * _is_provisional(board, standing)


def _line(board: str, standing: Standing, render: RenderOptions, own: bool = False) -> str:
    honoured = board != LAST_PLACES and standing.score > 0
    rank = medal(standing.rank - 1) if honoured else f"`{standing.rank}.`"
    return f"{rank} {_entry(board, standing, render, own)}"


def _entry(board: str, standing: Standing, render: RenderOptions, own: bool) -> str:
    name = render.person(standing.name, standing.rank - 1) if standing.name else _("A forgotten player")
    who = _("**{name}** (you)").format(name=name) if own else name
    return dotted(who, f"**{_score(board, standing)}**", round_count(standing.rounds))


def _standings(view: BoardView, render: RenderOptions) -> list[str]:
    board, rows, own = view.board, view.page.rows, view.own
    ended = view.season not in (ALL_TIME, view.current_season)
    if not rows:
        if ended:
            nobody = _("Nobody scored on this board.")
        elif own:
            nobody = _("Nobody has scored on this board yet.")
        else:
            nobody = _(
                "Nobody is on this board yet. Open a table with `/president start`, and bring a friend."
            )
        return [nobody, _entry(board, own, render, own=True) if own else ""]
    told = [_line(board, standing, render, standing == own) for standing in rows]
    if own is None:
        return told if ended else [*told, small(_("You are not on this board yet."))]
    return told if own in rows else [*told, "⋯", _line(board, own, render, own=True)]


def _paged(always: Sequence[Option], rest: Sequence[Option], before: str, after: str) -> list[Option]:
    """A menu that may be too long: the chosen option's part of `rest`, and a way into the parts beside it."""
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


def _provisional_note() -> str:
    return small(_("? is provisional: fewer than {rounds}.").format(rounds=round_count(PROVISIONAL_ROUNDS)))


def board_screen(view: BoardView, render: RenderOptions) -> Screen:
    board, page, own, key = view.board, view.page, view.own, view.keys[view.board]
    name, about = board_text(board)
    provisional = any(_is_provisional(board, standing) for standing in (*page.rows, own) if standing)

    def turn(label: str, cursor: Cursor) -> Component:
        return button(
            label, ids.board_page(view.season, key, cursor.score, cursor.person_id, int(cursor.back))
        )

    before = Cursor(page.rows[0].score, page.rows[0].person_id, True) if page.rows else Cursor()
    return panel(
        Colour.GOLD,
        text(
            lines(
                f"### {dotted(name, season_name(view.season))}",
                small(about),
                small(rating_span(view.season)) if board == RATING else "",
                *_standings(view, render),
                _provisional_note() * provisional,
            )
        ),
        select(ids.pick_board(view.season), _("Board"), _board_menu(view)),
        select(ids.pick_season(key), _("Season"), _season_menu(view)),
        row(
            turn(_("Previous"), before) if page.has_before else None,
            turn(_("Next"), Cursor(page.rows[-1].score, page.rows[-1].person_id)) if page.has_after else None,
        ),
    )


def _offer(board: str, key: str) -> tuple[str, str, str]:
    name, about = board_text(board)
    return name, key, about


def podium_screen(season: int, page: Page, render: RenderOptions) -> Screen:
    podium = [_line(RATING, standing, render) for standing in page.rows if standing.rank <= 3]
    title = _("Season {number} is over").format(number=season)
    onward = _("Season {number} starts now. `/president leaderboard` keeps the old boards.").format(
        number=season + 1
    )
    told = [*podium, small(rating_span(season))] if podium else [_("Nobody was rated in it.")]
    return panel(Colour.GOLD, text(lines(f"## 🏆 {title}", *told, small(onward))))


def rating_caption(ratings: Sequence[int]) -> str:
    told = _("Rating over the last {rounds}: from {first} to {last}, with a best of {best}.")
    return told.format(
        rounds=round_count(len(ratings) - 1), first=ratings[0], last=ratings[-1], best=max(ratings)
    )


def places_caption(places: Sequence[int]) -> str:
    counts = (
        _("#{place} ×{count}").format(place=place, count=count)
        for place, count in enumerate(places, 1)
        if count
    )
    return _("Finishing places: {counts}.").format(counts=listed(counts))


def stats_screen(name: str, stats: Stats, charts: Mapping[str, bytes], render: RenderOptions) -> Screen:
    """`charts` may hold a picture of "ratings" and of "places". Their captions say as much without them."""
    career, feats = stats.career, stats.career.feats
    figures = [
        _("Rounds: **{rounds}** · won **{won}** · last **{last}**").format(
            rounds=career.rounds, won=career.places[0], last=career.last_places
        ),
        _("Match wins against people: **{wins}**").format(wins=stats.wins),
        _("Winning streak: **{now}** · best **{best}**").format(now=career.streak, best=career.best_streak),
        _("Revolutions: **{count}**").format(count=feats.get(Feat.REVOLUTION, 0)),
        _("Capital falls: caused **{caused}** · suffered **{suffered}**").format(
            caused=feats.get(Feat.TOPPLED, 0), suffered=feats.get(Feat.FELL, 0)
        ),
    ]
    captions = {
        "ratings": dotted(season_name(ALL_TIME), rating_caption(stats.ratings)) if stats.ratings else "",
        "places": places_caption(career.places),
    }
    uploads = {key: Upload(f"{key}.png", chart, captions[key]) for key, chart in charts.items()}
    return panel(
        Colour.GOLD,
        text(lines(f"### {render.person(name, 0)}", *_ratings(stats), *figures)),
        *(part for key, told in captions.items() for part in (text(small(told)), picture(uploads.get(key)))),
        text(_achievements(career.achievements)),
        uploads=tuple(uploads.values()),
    )


def _ratings(stats: Stats) -> list[str]:
    ever, now = stats.rating, stats.season_rating
    if ever is None:
        return [_("No rating yet: that takes a round with another person.")]
    if now:
        season = _("Season {number} rating: **{rating}** · number {rank}")
        season = season.format(number=stats.season, rating=_score(RATING, now), rank=now.rank)
    else:
        season = _("Season {number} rating: none yet").format(number=stats.season)
    all_time = _("All-time rating: **{rating}** · number {rank}")
    provisional = any(_is_provisional(RATING, standing) for standing in (ever, now) if standing)
    return [
        season,
        all_time.format(rating=_score(RATING, ever), rank=ever.rank),
        _provisional_note() * provisional,
    ]


def _achievements(earned: Sequence[str]) -> str:
    title = _("Achievements: {count} of {all}").format(count=len(earned), all=len(ACHIEVEMENT_TEXTS))
    texts = {key: (_(name), _(how)) for key, (name, how) in ACHIEVEMENT_TEXTS.items()}
    return lines(
        f"**{title}**",
        *(dotted(f"🏅 **{name}**", how) for key, (name, how) in texts.items() if key in earned),
        *(small(dotted(name, how)) for key, (name, how) in texts.items() if key not in earned),
    )


def season_screen(season: int) -> Screen:
    told = _(
        "End season {number}? Its podium is announced here and its boards are kept. The next starts fresh."
    )
    confirm = button(_("End the season"), ids.end_season(season), Style.RED)
    return panel(
        Colour.GOLD, text(told.format(number=season)), row(confirm, button(_("Back"), shared_ids.server()))
    )
