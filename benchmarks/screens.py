"""This benchmark times drawing the heaviest screens. Each comes from a fresh deal, so that no cache helps."""

import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from random import Random

from bot.boards.results import Awards
from bot.people.people import Person
from bot.servers.settings import DecreeRights
from bot.tables import lobby, rounds, seats, turns
from bot.tables.table import Table
from bot.tables.view_builders import hand_view, table_view
from bot.tables.views import HandView
from bot.text.render_options import RenderOptions
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.table import table_screen
from engine.cards import CARDS, cards_in, hand_of
from engine.coach.advice import advise
from engine.options import Options
from engine.round import start

WILDEST = Options(jokers=2, jokers_wild=True, wild_cards=("2", "3"), runs=True)
RENDER = RenderOptions({card: f"<:card_{card}:{10**18}>" for card in CARDS})
DEALS = 30


def _dealt(players: int, rng: Random) -> Table:
    people = [Person(number, number, f"{number:02}" + "_" * 30) for number in range(players)]
    table = lobby.new_table(1, 1, people[0], lobby.Setup("president", "", WILDEST, 60, DecreeRights()))
    for person in people[1:]:
        table = seats.join(table, person)
    return rounds.deal(table, rng)


def _wildest_lead(rng: Random) -> Table:
    """Deal a table at which the leader holds all ten wild cards and eight others."""
    table = _dealt(3, rng)
    round_ = turns.running(table)
    rules = round_.position.rules
    wilds = rules.deck & rules.shapes.wilds
    rest = rng.sample(cards_in(rules.deck - wilds), 44)
    hands = (wilds + hand_of(rest[:8]), hand_of(rest[8:26]), hand_of(rest[26:]))
    return replace(table, round=start(replace(round_.deal, hands=hands, leader=0)))


def _leader(table: Table) -> HandView:
    return hand_view(table, table_view(table, 0, Awards()), turns.awaited(table)[0])


def main() -> None:
    rng = Random(1)
    cases: dict[str, tuple[Callable[[], Table], Callable[[HandView], object]]] = {
        "table, 16 long names": (lambda: _dealt(16, rng), lambda view: table_screen(view.table, RENDER)),
        "hand, 16 long names": (lambda: _dealt(16, rng), lambda view: hand_screen(view, RENDER)),
        "hand, 18-card lead with ten wilds": (
            lambda: _wildest_lead(rng),
            lambda view: hand_screen(view, RENDER),
        ),
        "a hint for that lead": (lambda: _wildest_lead(rng), lambda view: view.seat and advise(view.seat)),
    }
    for name, (make, draw) in cases.items():
        times = []
        for _ in range(DEALS):
            view, began = _leader(make()), time.process_time()
            draw(view)
            times.append(1000 * (time.process_time() - began))
        print(f"{name:36} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms")


if __name__ == "__main__":
    main()
