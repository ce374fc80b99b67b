"""Boards, seasons and places in words."""

from bot.model.boards import COMPUTERS, LAST_PLACES, POINTS, PRESIDENCIES, RATING, WINS
from bot.text.columns import points_unit
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import N_, _, ngettext
from bot.text.render_options import RenderOptions
from bot.text.rules import value_label
from engine.options import PRESETS, choices
from engine.players import Level

_BOARDS = {
    RATING: (N_("Skill rating"), N_("From the order in which people finish each round.")),
    WINS: (N_("Match wins"), N_("Matches won against other people.")),
    PRESIDENCIES: (N_("Presidencies"), N_("Rounds won against other people.")),
    LAST_PLACES: (N_("Hall of shame"), N_("Last places against other people.")),
}
_MEDALS = (
    "🥇",
    "🥈",
    "🥉",
    *(f"{digit}\ufe0f\N{COMBINING ENCLOSING KEYCAP}" for digit in range(4, 10)),
    "🔟",
)


def medal(place: int) -> str:
    """A mark for a place, counting from 0. All are emojis, so that they are of one width."""
    return _MEDALS[place] if place < len(_MEDALS) else "▪️"


def board_unit(board: str, score: int) -> str:
    """A score's phrase, with `{count}` in it."""
    if board.startswith(POINTS):
        return points_unit(score)
    if board in (PRESIDENCIES, LAST_PLACES):
        return ngettext("{count} time", "{count} times", score)
    return "{count}" if board == RATING else ngettext("{count} win", "{count} wins", score)


def board_text(board: str) -> tuple[str, str]:
    """A board's name, and what it counts."""
    if board.startswith(COMPUTERS):
        level = _(LEVEL_NAMES[Level(board.removeprefix(COMPUTERS))])
        return _("Against {level} computers").format(level=level), _(
            "Rounds won as the only human at the table."
        )
    if board.startswith(POINTS):
        scoring = board.removeprefix(POINTS)
        label = value_label("points", scoring, RenderOptions()) if scoring in choices("points") else scoring
        return _("Points ({scoring})").format(scoring=label), _(
            "Points won against other people, scored this way."
        )
    name, about = _BOARDS[board]
    return _(name), _(about)


def is_custom(board: str) -> bool:
    """Whether a board is for a way of scoring that has no name and that no preset uses."""
    lists = (options.points for options in PRESETS.values() if isinstance(options.points, tuple))
    usual = (*choices("points"), *(" ".join(map(str, points)) for points in lists))
    return board.startswith(POINTS) and board.removeprefix(POINTS) not in usual


def rating_span(season: int) -> str:
    if season:
        return _("Season ratings start afresh each season.")
    return _("All-time ratings span every season.")


def season_name(season: int) -> str:
    return _("Season {number}").format(number=season) if season else _("All time")
