"""The largest tournament's screens fit Discord's limits, with the longest names and in every language."""

from dataclasses import replace

import pytest
from simcord.components import walk_components

from bot.people.people import Person
from bot.servers.settings import MOST_RULE_SETS, RuleSet, ServerSettings
from bot.tables.store import Place
from bot.text.locales import languages, speaking
from bot.text.render_options import PLAIN, RenderOptions
from bot.tournaments import actions, schedule
from bot.tournaments.bracket import MOST_ENTRANTS, Format, Outcome
from bot.tournaments.tournament import Plan
from bot.tournaments.view_builders import tournament_view
from cogs.tournaments.controls import controls_screen, replay_menu_screen
from cogs.tournaments.entrant_screens import entrant_screen, standings_screen, tables_screen
from cogs.tournaments.live_screens import live_screen
from cogs.tournaments.planning import plan_screen
from engine.options import PRESETS

ID = 9 * 10**18
PEOPLE = {n: Person(n, ID + n, "W" * 32) for n in range(1, MOST_ENTRANTS + 1)}
SETTINGS = ServerSettings(
    rule_sets=(RuleSet(), *(RuleSet(id=n, name=f"{n:W>40}") for n in range(1, MOST_RULE_SETS + 1))),
    ping_role=ID,
)


def views(format_):
    plan = Plan(ID, ID, 1, "*" * 50, format_, "daifugo", "W" * 40, PRESETS["daifugo"], starts_at=2e9)
    tournament = replace(schedule.opened(plan, 0), id=10**6)
    for person in PEOPLE:
        tournament = actions.sign_up(tournament, person, 1000)
    yield tournament_view(tournament, PEOPLE, {}, [None] * len(tournament.fixtures))
    tournament = schedule.begin(tournament, 2e9)
    for number, fixture in enumerate(tournament.fixtures):
        tournament = tournament.with_sitting(number, place=Place(ID, ID + number))
        outcomes = [Outcome(person, place) for place, person in enumerate(fixture.people)]
        tournament = actions.record(tournament, number, outcomes, 2e9)
    yield tournament_view(tournament, PEOPLE, {}, [None] * len(tournament.fixtures))


def screens(view, render):
    yield live_screen(view, render)
    yield plan_screen(view, SETTINGS, ["W" * 300] * 3, render)
    yield controls_screen(view, ["W" * 300] * 3, render)
    yield entrant_screen(view, ID + 1, ID, False, render)
    yield standings_screen(view, -1, ID + 1, render)
    yield standings_screen(view, 0, ID + MOST_ENTRANTS, render)
    if view.tables:
        yield tables_screen(view, 0, render)
        yield replay_menu_screen(view, render)


@pytest.mark.parametrize("format_", Format)
def test_every_screen_fits_at_256_players(format_):
    icons = dict.fromkeys(("🏁", "▶️"), f"<:an_icon_with_a_version:{ID}>")
    for view in views(format_):
        for language in languages():
            with speaking(language):
                for screen in (*screens(view, RenderOptions(icons=icons)), *screens(view, PLAIN)):
                    parts = list(walk_components(screen.components))
                    ids = [part["custom_id"] for part in parts if "custom_id" in part]
                    assert len(parts) <= 40
                    assert sum(len(part.get("content", "")) for part in parts) <= 4000
                    assert all(len(part.get("options", ())) <= 25 for part in parts)
                    assert len(ids) == len(set(ids))


def test_the_pages_hold_everyone_and_every_table():
    _sign_up, view = views(Format.NIGHT)

    def words(draw, pages):
        parts = (part for page in range(pages) for part in walk_components(draw(page).components))
        return "".join(part.get("content", "") for part in parts)

    standings = words(lambda page: standings_screen(view, page, 0, PLAIN), 11)
    tables = words(lambda page: tables_screen(view, page, PLAIN), 8)
    assert all(standings.count(f"<@{person.user_id}>") == 1 for person in PEOPLE.values())
    assert all(tables.count(f"/{table.channel_id})") == 1 for table in view.tables)
