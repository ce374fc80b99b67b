"""This module offers the self-test the largest screens of a table."""

from functools import partial
from random import Random

from bot.servers.settings import MOST_RULE_SETS, RuleSet, ServerSettings
from bot.tables import rounds, turns
from bot.tables.table import Table
from bot.tables.view_builders import hand_view, table_view
from bot.tables.views import HandView
from cogs.core.samples import RULES_NAME, SOME_TIME, Samples, lobby, sample_match
from cogs.table.games import games_screen
from cogs.table.match_scores import match_scores_screen
from cogs.table_screens.card_picker import Choice, picker_screen
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.host_panel import (
    HostChoices,
    host_screen,
    quick_setup_screen,
    seats_screen,
    thread_setup_screen,
)
from cogs.table_screens.lobby import lobby_screen
from cogs.table_screens.podium import closing_screen
from cogs.table_screens.results import past_screen, result_screen
from cogs.table_screens.table import table_screen
from cogs.table_screens.teasing import reactions_screen
from engine.options import MOST_SEATS


def _hand(table: Table) -> HandView:
    """Return the hand of whoever is due to move, or else the host's."""
    return hand_view(table, table_view(table, SOME_TIME), (turns.awaited(table) or table.players)[0])


def samples() -> Samples:
    match, waiting = sample_match(), _hand(lobby(MOST_SEATS))
    playing, between, closed = (_hand(table) for table in (match.playing, match.between, match.closed))
    exchanging, fullest = _hand(match.exchanging), _hand(rounds.deal(lobby(3), Random(1)))
    assert fullest.seat is not None
    saved = [RuleSet(id=n, name=f"{n:02}{RULES_NAME[2:]}") for n in range(1, MOST_RULE_SETS + 1)]
    choices = HostChoices(
        ServerSettings(rule_sets=tuple(saved)), None, may_edit=True, may_save=True, to_ping=320
    )
    return {
        "lobby": partial(lobby_screen, waiting.table),
        "quick set-up": partial(quick_setup_screen, waiting, choices),
        "set-up for a thread": partial(thread_setup_screen, waiting, choices),
        "host's panel": partial(host_screen, waiting, choices),
        "seats": partial(seats_screen, playing.table, 1, True, True),
        "table": partial(table_screen, playing.table),
        "table during the exchange": partial(table_screen, exchanging.table),
        "hand in the lobby": partial(hand_screen, waiting),
        "hand": partial(hand_screen, playing),
        "hand during the exchange": partial(hand_screen, exchanging),
        "hand with the most cards": partial(hand_screen, fullest),
        "hand between rounds": partial(hand_screen, between),
        "card picker": partial(picker_screen, fullest, fullest.seat, Choice(tuple(fullest.seat.cards()[:1]))),
        "reactions": lambda render: reactions_screen(playing.table),
        "round's result": partial(result_screen, between.table),
        "earlier round": partial(past_screen, between.table),
        "match scores": partial(match_scores_screen, between.table),
        "podium": partial(closing_screen, closed.table),
        "your tables": partial(games_screen, [playing.table] * 25, [], 1),
    }
