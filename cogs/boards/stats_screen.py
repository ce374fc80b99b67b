"""This module draws a player's stats: ratings, finishing places, trophies and achievements."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.boards.boards import Standing, Stats
from bot.boards.played_rounds import Practised
from bot.boards.ratings import PROVISIONAL_ROUNDS
from bot.daily.scores import DailyStanding
from bot.reviews.mistake_kinds import MistakeKind
from bot.reviews.reviews import Accuracy
from bot.tables.ladder import Climb
from bot.text.boards import ACHIEVEMENT_TEXTS, medal, recent_accuracy
from bot.text.ladder import ladder_line
from bot.text.locales import _
from bot.text.mistake_kinds import commonest_mistake
from bot.text.phrases import dotted, lines, listed, number_text, round_count, small, unbroken
from bot.text.render_options import RenderOptions
from bot.tournaments.store import Trophies
from cogs.boards import ids
from cogs.core import shared_ids
from cogs.core.components import Colour, Component, Screen, Style, Upload, button, panel, picture, row, text
from cogs.core.shared_ids import drill_button, ladder_button
from cogs.core.sharing import share_button
from engine.feats import Feat


@dataclass(frozen=True)
class StatsView:
    name: str
    stats: Stats
    trophies: Trophies
    is_detailed: bool
    chart: bytes | None
    """This is the chart as a PNG, or None if files cannot be attached. Its caption is shown anyway."""
    user_id: int
    is_own: bool
    """This is true if the reader is the player. Only then can the stats be shared."""
    accuracies: Sequence[Accuracy] = ()
    """These are the accuracies of the player's reviewed rounds. They are empty for any other reader."""
    solo: DailyStanding | None = None
    practised: Practised = field(default_factory=Practised)
    """These are the player's practice rounds. They are zero for any other reader."""
    mistake: MistakeKind | None = None
    """This is the player's commonest kind of mistake. It is None for any other reader."""
    climb: Climb = field(default_factory=Climb)


def charts_rating(stats: Stats, is_detailed: bool) -> bool:
    """Return whether a stats page charts the rating. If not, it charts the finishing places."""
    return bool(stats.rating and stats.ratings) and not is_detailed


def rating_caption(ratings: Sequence[int]) -> str:
    wording = _("Last {rounds}: {first} to {last}, best {best}.")
    return wording.format(
        rounds=round_count(len(ratings) - 1), first=ratings[0], last=ratings[-1], best=max(ratings)
    )


def places_caption(places: Sequence[int]) -> str:
    counts = (
        unbroken(_("#{place} ×{count}").format(place=place, count=count))
        for place, count in enumerate(places, 1)
        if count
    )
    return _("Finishing places: {counts}.").format(counts=listed(counts))


def stats_screen(view: StatsView, render: RenderOptions, shared: bool = False) -> Screen:
    stats, career = view.stats, view.stats.career
    earned = [
        unbroken(_(name)) for key, (name, _how) in ACHIEVEMENT_TEXTS.items() if key in career.achievements
    ]
    figures = [
        *(_ratings(stats) if stats.rating or not view.solo else ()),
        _solo_rating(view.solo),
        ladder_line(view.climb, render),
        _trophies(view.trophies),
        _("Rounds: **{rounds}** · won **{won}** · came last **{last}**").format(
            rounds=career.rounds, won=career.places[0], last=career.last_places
        ),
        _("Match wins against people: **{wins}**").format(wins=stats.wins),
        _achievement_count(career.achievements),
        "" if shared else _practice(view.practised),
        "" if shared else recent_accuracy(view.accuracies),
        "" if shared else commonest_mistake(view.mistake),
        small(listed(earned)) if shared else "",
    ]
    if shared:
        return _page(view, render, figures)
    return _page(
        view,
        render,
        figures,
        row(
            button(_("Details"), ids.stats_page(view.user_id, 1)),
            button(_("Achievements"), ids.achievements(view.user_id)),
        ),
        row(
            share_button(ids.share_stats(), Style.BLUE) if view.is_own else None,
            _accuracy_button(view.accuracies),
        ),
        row(ladder_button(), drill_button()) if view.is_own else None,
    )


def solo_stats_screen(
    name: str,
    solo: DailyStanding | None,
    climb: Climb,
    practised: Practised,
    accuracies: Sequence[Accuracy],
    render: RenderOptions,
    *,
    is_own: bool = False,
    mistake: MistakeKind | None = None,
) -> Screen:
    """Draw the stats of someone who has played only practice matches and daily deals."""
    wording = lines(
        f"### {render.person(name, 0)}",
        _solo_rating(solo),
        ladder_line(climb, render),
        _practice(practised),
        recent_accuracy(accuracies),
        commonest_mistake(mistake),
        small(_("A skill rating and achievements come from public tables.")),
    )
    daily = button(_("Daily deal"), shared_ids.daily(), Style.BLUE)
    return panel(
        Colour.GOLD,
        text(wording),
        row(daily, _accuracy_button(accuracies)),
        row(ladder_button(), drill_button()) if is_own else None,
    )


def details_screen(view: StatsView, render: RenderOptions) -> Screen:
    career, feats = view.stats.career, view.stats.career.feats
    figures = [
        _("Winning streak: **{now}** · best **{best}**").format(now=career.streak, best=career.best_streak),
        _("Revolutions: **{count}**").format(count=feats.get(Feat.REVOLUTION, 0)),
        _("Capital falls: caused **{caused}** · suffered **{suffered}**").format(
            caused=feats.get(Feat.TOPPLED, 0), suffered=feats.get(Feat.FELL, 0)
        ),
    ]
    back = row(button(_("Back"), ids.stats_page(view.user_id, 0)))
    return _page(view, render, figures, back)


def achievements_screen(view: StatsView, render: RenderOptions) -> Screen:
    earned = view.stats.career.achievements
    texts = {key: (_(name), _(how)) for key, (name, how) in ACHIEVEMENT_TEXTS.items()}
    won = [dotted(f"🏅 **{name}**", how) for key, (name, how) in texts.items() if key in earned]
    left = [small(f"🔒 {how}") for key, (_name, how) in texts.items() if key not in earned]
    return panel(
        Colour.GOLD,
        text(lines(f"### {render.person(view.name, 0)}", _achievement_count(earned), *won)),
        text(lines(f"**{_('Still to do')}**", *left) if left else ""),
        row(button(_("Back"), ids.stats_page(view.user_id, 0))),
    )


def _page(view: StatsView, render: RenderOptions, figures: Sequence[str], *below: Component | None) -> Screen:
    stats = view.stats
    if charts_rating(stats, view.is_detailed):
        name, caption = "ratings.png", rating_caption(stats.ratings)
    else:
        name, caption = "places.png", places_caption(stats.career.places)
    upload = Upload(name, view.chart, caption) if view.chart and not render.plain else None
    return panel(
        Colour.GOLD,
        text(lines(f"### {render.person(view.name, 0)}", *figures)),
        text(small(caption)),
        picture(upload),
        *below,
        upload=upload,
    )


def _accuracy_button(accuracies: Sequence[Accuracy]) -> Component | None:
    return button(_("Accuracy"), shared_ids.accuracy()) if accuracies else None


def _solo_rating(solo: DailyStanding | None) -> str:
    return _("Solo rating: **{rating}** · #{rank}").format(rating=solo.score, rank=solo.rank) if solo else ""


def _practice(practised: Practised) -> str:
    wording = _("Recent practice rounds: **{rounds}** · won **{won}**")
    return wording.format(rounds=practised.rounds, won=practised.won) if practised.rounds else ""


def _trophies(trophies: Trophies) -> str:
    won = (unbroken(f"{medal(place)} **{count}**") for place, count in enumerate(trophies[:3]) if count)
    played = _("Tournaments: **{count}**").format(count=trophies.played)
    return dotted(played, " ".join(won)) if trophies.played else ""


def _rating(standing: Standing) -> str:
    return number_text(standing.score) + ("?" if standing.provisional else "")


def _ratings(stats: Stats) -> list[str]:
    ever, now = stats.rating, stats.season_rating
    if ever is None:
        return [_("No rating yet: that takes a round with another person.")]
    if now:
        season = _("Season {number} rating: **{rating}** · #{rank}")
        season = season.format(number=stats.season, rating=_rating(now), rank=now.rank)
    else:
        season = _("Season {number} rating: none yet").format(number=stats.season)
    all_time = _("All-time rating: **{rating}** · #{rank}")
    provisional = any(standing.provisional for standing in (ever, now) if standing)
    return [
        # In the first season the two ratings are one.
        season if stats.season > 1 else "",
        all_time.format(rating=_rating(ever), rank=ever.rank),
        small(_("? is provisional: fewer than {rounds}.").format(rounds=round_count(PROVISIONAL_ROUNDS)))
        if provisional
        else "",
    ]


def _achievement_count(earned: Sequence[str]) -> str:
    return _("Achievements: **{count}** of {all}").format(count=len(earned), all=len(ACHIEVEMENT_TEXTS))
