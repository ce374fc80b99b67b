"""A person's stats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.model.boards import ALL_TIME, Standing, Stats
from bot.text.achievements import ACHIEVEMENT_TEXTS
from bot.text.board_names import season_name
from bot.text.locales import _
from bot.text.phrases import dotted, lines, listed, number_text, round_count, small
from bot.text.render_options import RenderOptions
from cogs.core.components import Colour, Screen, Upload, panel, picture, row, text
from cogs.core.sharing import share_button
from cogs.leaderboard import ids
from cogs.leaderboard.board_screens import provisional_note
from engine.feats import Feat


@dataclass(frozen=True)
class StatsView:
    name: str
    stats: Stats
    charts: Mapping[str, bytes]
    """May hold a picture of "ratings" and of "places". Their captions say as much without them."""
    is_own: bool
    """Only one's own can be shared, so that nobody is put on show by another."""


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


def stats_screen(view: StatsView, render: RenderOptions, shared: bool = False) -> Screen:
    stats, charts = view.stats, {} if render.plain else view.charts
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
        text(lines(f"### {render.person(view.name, 0)}", *_ratings(stats), *figures)),
        *(part for key, told in captions.items() for part in (text(small(told)), picture(uploads.get(key)))),
        text(_achievements(career.achievements, shared)),
        row(share_button(ids.share_stats())) if view.is_own and not shared else None,
        uploads=tuple(uploads.values()),
    )


def _rating(standing: Standing) -> str:
    return number_text(standing.score) + "?" * standing.provisional


def _ratings(stats: Stats) -> list[str]:
    ever, now = stats.rating, stats.season_rating
    if ever is None:
        return [_("No rating yet: that takes a round with another person.")]
    if now:
        season = _("Season {number} rating: **{rating}** · number {rank}")
        season = season.format(number=stats.season, rating=_rating(now), rank=now.rank)
    else:
        season = _("Season {number} rating: none yet").format(number=stats.season)
    all_time = _("All-time rating: **{rating}** · number {rank}")
    provisional = any(standing.provisional for standing in (ever, now) if standing)
    return [
        season,
        all_time.format(rating=_rating(ever), rank=ever.rank),
        provisional_note() * provisional,
    ]


def _achievements(earned: Sequence[str], shared: bool) -> str:
    title = _("Achievements: {count} of {all}").format(count=len(earned), all=len(ACHIEVEMENT_TEXTS))
    texts = {key: (_(name), _(how)) for key, (name, how) in ACHIEVEMENT_TEXTS.items()}
    return lines(
        f"**{title}**",
        *(dotted(f"🏅 **{name}**", how) for key, (name, how) in texts.items() if key in earned),
        *(small(dotted(name, how)) for key, (name, how) in texts.items() if key not in earned and not shared),
    )
