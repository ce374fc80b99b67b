"""Achievements, boards and computers' levels in words."""

from bot.storage.ledger import COMPUTERS, LAST_PLACES, POINTS, PRESIDENCIES, RATING, WINS
from cogs.locales import N_, _
from cogs.words.look import Look
from cogs.words.rules import value_label
from engine.options import PRESETS, choices
from engine.players import Level

ACHIEVEMENT_TEXTS = {
    "inauguration": (N_("Inauguration"), N_("Win a round")),
    "rags_to_riches": (N_("Rags to riches"), N_("Go from last to first in one round")),
    "third_term": (N_("Third term"), N_("Win three rounds running")),
    "landslide": (N_("Landslide"), N_("Win a round without passing")),
    "revolutionary": (N_("Revolutionary"), N_("Start a revolution")),
    "restoration": (N_("Restoration"), N_("Turn a revolution back")),
    "giant_killer": (N_("Giant killer"), N_("Beat a joker with the ♠3")),
    "coup": (N_("Coup"), N_("Make the capital fall")),
    "crazy_eights": (N_("Crazy eights"), N_("Play three 8-kills in one round")),
    "long_march": (N_("Long march"), N_("Play a run of five or more")),
    "grand_exit": (N_("Grand exit"), N_("Go out on four cards or more")),
    "machine_breaker": (N_("Machine breaker"), N_("Win a round alone against expert computers")),
    "elder": (N_("Elder statesman"), N_("Play 100 rounds")),
}

LEVEL_NAMES = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.EXPERT: N_("expert")}

_BOARDS = {
    RATING: (N_("Skill rating"), N_("From the order in which people finish each round.")),
    WINS: (N_("Match wins"), N_("Matches won against other people.")),
    PRESIDENCIES: (N_("Presidencies"), N_("Rounds won against other people.")),
    LAST_PLACES: (N_("Hall of shame"), N_("Last places against other people.")),
}


def board_text(board: str) -> tuple[str, str]:
    """A board's name, and what it counts."""
    if board.startswith(COMPUTERS):
        level = _(LEVEL_NAMES[Level(board.removeprefix(COMPUTERS))])
        return _("Against {level} computers").format(level=level), _(
            "Rounds won as the only human at the table."
        )
    if board.startswith(POINTS):
        scoring = board.removeprefix(POINTS)
        label = value_label("points", scoring, Look()) if scoring in choices("points") else scoring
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
        return _("These are season ratings, which start afresh each season.")
    return _("These are all-time ratings, over every season.")


def season_name(season: int) -> str:
    return _("Season {number}").format(number=season) if season else _("All time")
