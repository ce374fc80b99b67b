"""Tables by id, with venues and policies, and what their views and events hold."""

import dataclasses
from dataclasses import replace

import pytest

from bot.people.people import Person, Preferences
from bot.refusals import Reason, Refusal
from bot.servers.settings import DecreeRights
from bot.tables import decrees, lobby, moderator_actions, rounds, turns
from bot.tables.decree import Decree
from bot.tables.events import TableSubscriber
from bot.tables.states import Phase, Policy
from bot.tables.store import Place
from bot.tables.table import Player, Table
from engine.options import PRESETS
from engine.position import Position
from engine.round import Round
from engine.views import SeatView


@pytest.fixture
def ann(club):
    return club.member("Ann")


@pytest.fixture
def ben(club):
    return club.member("Ben")


def registry_of(club):
    return club.env.bot.services.registry


async def open_seated(club, members, policy):
    store = club.env.bot.services.store
    people = [await store.people.meet(club.guild.id, member.id, member.name) for member in members]
    options = PRESETS["president"].changed({"rounds": 2})
    setup = lobby.Setup("president", "", options, 60, DecreeRights(), policy=policy)
    live = await registry_of(club).open_seated(Place(club.guild.id, club.channel.id), people, setup)
    await club.env.settle()
    return live


def reachable(value):
    yield value
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from reachable(item)


class Recorder(TableSubscriber):
    def __init__(self):
        self.heard = []

    def table_opened(self, live):
        self.heard.append("opened")

    def round_finished(self, live):
        self.heard.append(f"round {live.table.match.rounds_played}")

    def match_closed(self, live):
        self.heard.append("closed")


class Broken(TableSubscriber):
    def table_changed(self, live):
        raise ValueError


async def test_subscribers_hear_each_round_and_the_end_once_even_if_another_fails(club, ann, caplog):
    recorder = Recorder()
    for subscriber in (Broken(), recorder):
        registry_of(club).subscribe(subscriber)
    live = await open_seated(club, [ann], Policy.TOURNAMENT)
    await live.act(turns.play_out)
    await live.act(lambda table: rounds.ready(table, table.person_id(ann.id)))
    await live.act(turns.play_out)
    assert recorder.heard == ["opened", "round 1", "round 2", "closed"]
    assert "Broken failed" in caplog.text
    caplog.clear()


async def test_a_tournament_table_has_no_host_newcomers_votes_or_hints(club, ann, ben):
    live = await open_seated(club, [ann, ben], Policy.TOURNAMENT)
    assert (live.table.phase, live.table.host, len(live.table.players)) == (Phase.PLAYING, None, 3)
    assert (await club.member("Cy").press_table("join")).refusal is Reason.SEATS_GIVEN
    assert (await ann.slash("stop")).refusal is Reason.PLAYED_TO_THE_END
    assert not live.view().hints
    with pytest.raises(Refusal) as refused:
        moderator_actions.remove(live.table, live.table.person_id(ann.id), 1)
    assert refused.value.reason is Reason.NOT_HOST
    assert moderator_actions.stop(live.table, 0).phase is Phase.CLOSED


async def test_a_view_holds_nothing_that_its_reader_may_not_know(club, ann, ben):
    live = await open_seated(club, [ann, ben], Policy.CASUAL)
    secret = Decree(0, live.table.options, "a surprise")
    await live.act(lambda table: replace(table, winner=0, decreeing=True, next_decree=secret))
    assert decrees.chosen_so_far(live.table) is secret
    held = list(reachable(live.view()))
    assert not [
        v for v in held if isinstance(v, Table | Player | Person | Preferences | Round | SeatView | Decree)
    ]
    (position,) = (value for value in held if isinstance(value, Position))
    assert not any(position.hands)
    (seat,) = (value for value in reachable(live.hand(ann.id)) if isinstance(value, SeatView))
    assert live.table.at_seat(seat.seat).person.user_id == ann.id
