"""This module offers the self-test the screens of the largest tournament."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.servers.settings import ServerSettings
from bot.text.tournaments import LONGEST_NAME
from bot.tournaments.bracket import MOST_ENTRANTS, Format, Progress, Status
from bot.tournaments.tournament import Plan, Posted
from bot.tournaments.views import EntrantView, FixtureView, Next, SeatView, TableState, TournamentView
from cogs.core.samples import NAMES, PRESET, RULES_NAME, SOME_TIME, Samples, every_rule
from cogs.tournaments.controls import controls_screen
from cogs.tournaments.entrant_screens import standings_screen, tables_screen
from cogs.tournaments.live_screens import live_screen
from cogs.tournaments.notices import call_screen, champion_screen, ping_screen, table_result_screen
from cogs.tournaments.planning import plan_screen

_SEATS = 4
_LONG_ID = 1 << 60


def _running() -> TournamentView:
    entrants = tuple(
        EntrantView(n, n, NAMES[n % len(NAMES)], Status.IN, 999, 9, Fraction(99), 3, False, False, False)
        for n in range(1, MOST_ENTRANTS + 1)
    )
    seats = tuple(SeatView(entrant, None, None, 0, absent=False, goes_on=False) for entrant in entrants)
    table = FixtureView(0, TableState.PLAYING, (), False, _LONG_ID, None, 1, 1, 2, 3, 0, False)
    return TournamentView(
        id=0,
        plan=Plan(0, _LONG_ID, 1, "_" * LONGEST_NAME, Format.NIGHT, PRESET, RULES_NAME, every_rule()),
        posted=Posted(),
        progress=Progress.RUNNING,
        cancellation=None,
        paused=False,
        next=Next.STAGE_ENDS,
        next_at=SOME_TIME,
        began_at=SOME_TIME,
        ended_at=None,
        stage=3,
        stages=4,
        is_final=False,
        tables=tuple(
            table._replace(number=n, seats=seats[n * _SEATS :][:_SEATS]) for n in range(len(seats) // _SEATS)
        ),
        standings=entrants,
        podium=(),
        final_is_void=False,
        has_rulings=True,
    )


def samples() -> Samples:
    running = _running()
    sign_up = replace(running, progress=Progress.SIGN_UP, next=Next.START, began_at=None, stage=0, tables=())
    weekly = replace(sign_up, plan=replace(sign_up.plan, starts_at=SOME_TIME, weekly=True))
    finished = replace(
        running,
        progress=Progress.FINISHED,
        next=Next.NOTHING,
        ended_at=SOME_TIME,
        podium=running.standings[:3],
    )
    table = running.tables[0]
    placed = tuple(seat._replace(place=place, points=9) for place, seat in enumerate(table.seats))
    played = table._replace(state=TableState.FINISHED, seats=placed)
    return {
        "tournament's plan": partial(plan_screen, weekly, ServerSettings(), []),
        "tournament's sign-up": partial(live_screen, sign_up),
        "running tournament": partial(live_screen, running),
        "tournament's standings": partial(standings_screen, running, 1, MOST_ENTRANTS),
        "tournament's tables": partial(tables_screen, running, 1),
        "tournament's controls": partial(controls_screen, running, []),
        "finished tournament": partial(live_screen, finished),
        "tournament's ping": partial(ping_screen, sign_up),
        "call to a table": partial(call_screen, running, table, False),
        "table's result": partial(table_result_screen, running, played),
        "champion": partial(champion_screen, finished, ""),
    }
