"""This module puts leaderboards, achievements, accuracy and past matches into words."""

from collections.abc import Sequence

from bot.boards.boards import COMPUTERS, LAST_PLACES, POINTS, PRESIDENCIES, RATING, WINS
from bot.boards.history import PastMatch, PastPlayer, Void
from bot.reviews.reviews import RECENT_REVIEWS, Accuracy, average
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import channel_link, countdown, dotted, lines, listed, points_unit, round_count, small
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title, value_label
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


def place_number(place: int) -> str:
    """Return the emoji of a place's number, counting from 0, for a place that earned no medal."""
    return f"{place + 1}\ufe0f\N{COMBINING ENCLOSING KEYCAP}" if place < 3 else medal(place)


def medal(place: int) -> str:
    """Return the emoji for a place, counting from 0.

    Every place gets an emoji, so that all are equally wide.
    """
    return _MEDALS[place] if place < len(_MEDALS) else "▪️"


def board_unit(board: str, score: int) -> str:
    """Return the phrase for a score on this board, such as "{count} wins", with `{count}` left to fill in."""
    if board.startswith(POINTS):
        return points_unit(score)
    if board in (PRESIDENCIES, LAST_PLACES):
        return ngettext("{count} time", "{count} times", score)
    return "{count}" if board == RATING else ngettext("{count} win", "{count} wins", score)


def board_text(board: str) -> tuple[str, str]:
    """Return a board's name, and a sentence that says what it counts."""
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
    """Return whether a board counts a custom way of scoring, which has no name and which no preset uses."""
    lists = (options.points for options in PRESETS.values() if isinstance(options.points, tuple))
    usual = (*choices("points"), *(" ".join(map(str, points)) for points in lists))
    return board.startswith(POINTS) and board.removeprefix(POINTS) not in usual


def shared_places(ranks: Sequence[int]) -> str:
    """Explain why a board repeats a place, if it does."""
    return small(_("Equal scores share a place.")) if len(set(ranks)) < len(ranks) else ""


def season_name(season: int) -> str:
    return _("Season {number}").format(number=season) if season else _("All time")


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


def percent(value: float) -> str:
    return _("{number}%").format(number=f"{value:.0f}")


def recent_accuracy(rounds: Sequence[Accuracy]) -> str:
    if not (recent := rounds[-RECENT_REVIEWS:]):
        return ""
    told = ngettext(
        "Accuracy: **{percent}** in {count} review", "Accuracy: **{percent}** in {count} reviews", len(recent)
    )
    if len(recent) == RECENT_REVIEWS:
        told = _("Accuracy: **{percent}** in the last {count}")
    return told.format(percent=percent(average(recent)), count=len(recent))


_MOST_NAMES = 6


def match_summary(match: PastMatch, players: Sequence[PastPlayer], render: RenderOptions) -> str:
    names = [player_name(player, render) for player in players[:_MOST_NAMES]]
    more = len(players) - len(names)
    return lines(
        f"**{_outcome(match, render)}**",
        small(_voided_by(match.void, render)) if match.void else "",
        small(_("Its tournament played it again.")) if match.struck_out else "",
        small(listed(names) + (f" +{more}" if more else "")),
        small(dotted(rules_title(match.preset, match.rules_name, render), round_count(match.rounds))),
        small(dotted(channel_link(match.guild_id, match.channel_id), countdown(match.opened_at))),
    )


def _voided_by(void: Void, render: RenderOptions) -> str:
    told = _("By {name}, who played in it") if void.played else _("By {name}")
    return told.format(name=render.text(void.moderator, 32, _("Someone")))


def _outcome(match: PastMatch, render: RenderOptions) -> str:
    if match.void or match.struck_out:
        return "🚫 " + _("Match {match} is void").format(match=match.id)
    if match.winner is not None:
        name = render.text(match.winner, 32, _("Someone"))
    elif match.winning_computer is not None:
        name = render.computer(match.winning_computer)
    else:
        return _("Still playing") if match.is_open else _("No winner")
    return f"{render.icon('🏆')} {_('{name} won').format(name=name)}"


def player_name(player: PastPlayer, render: RenderOptions) -> str:
    return (
        render.computer(player.nickname) if player.name is None else render.person(player.name, player.player)
    )
