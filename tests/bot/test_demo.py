import pytest

from bot.cli.demo.history import DAYS, MATCHES, ROUNDS, simulate_history
from bot.cli.demo.typed_commands import BadCommand, read_command
from bot.store import Store
from bot.tables.store import Place

NOW, DAY = 2_000_000_000, 24 * 60 * 60
OPTIONS = [
    {"name": "cards", "description": "The cards", "type": "string", "required": True, "maxLength": 9},
    {"name": "rounds", "type": "integer", "minValue": 1, "maxValue": 50},
    {"name": "minutes", "type": "integer", "choices": [{"name": "An hour", "value": 60}]},
    {"name": "thread", "type": "boolean"},
    {"name": "member", "type": "user"},
    {"name": "role", "type": "role"},
]
COMMANDS = [
    {"path": ["president", name], "invocation": f"president {name}", "options": options}
    for name, options in (("play", OPTIONS), ("pass", []))
]
IDS = {"user": {"Cy (sim)": 7}, "role": {"Manager": 8}}


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("/president pass", {}),
        (" /President  Play 9 9 ", {"cards": "9 9"}),
        ("/president play rounds:03 cards: 9 9 thread:", {"cards": "9 9", "rounds": "3"}),
        ("/president play K minutes: an hour Thread: yes", {"cards": "K", "minutes": "60", "thread": True}),
        ("/president play K member: @cy (sim) role: Manager", {"cards": "K", "member": "7", "role": "8"}),
    ],
)
def test_a_typed_command_is_read(typed, options):
    assert read_command(typed, COMMANDS, IDS)[1] == options


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/", "no such command"),
        ("/president passing", "no such command"),
        ("/president pass now", "no options"),
        ("/president play", "needs cards"),
        ("/president play 9 9 9 9 9 9", "at most 9"),
        ("/president play 9 colour: red", "takes cards:, rounds:"),
        ("/president play 9 rounds: 51", "from 1 to 50"),
        ("/president play 9 rounds: ²", "whole number"),
        ("/president play 9 member: Zed", "one of: Cy"),
    ],
)
def test_a_bad_command_is_told_its_fault(typed, cause):
    with pytest.raises(BadCommand, match=cause):
        read_command(typed, COMMANDS, IDS)


async def test_the_simulated_history_is_weeks_of_finished_and_rated_matches(tmp_path):
    store = Store(tmp_path / "demo.db")
    await store.database.open()
    try:
        people = [await store.people.meet(1, user_id, f"Sim {user_id}") for user_id in range(1, 7)]
        await simulate_history(store.matches, Place(1, 2), people, NOW)
        read = store.database.read
        ((rounds, first, last),) = await read(
            "SELECT count(*), min(finished_at), max(finished_at) FROM rounds"
        )
        assert rounds == MATCHES * ROUNDS
        assert NOW - DAYS * DAY < first < NOW - 14 * DAY < NOW - 7 * DAY < last < NOW
        assert not await read("SELECT 1 FROM placings WHERE absent")
        assert len(await read("SELECT DISTINCT person_id FROM rating_history")) == len(people)
        assert not await store.matches.unfinished()
    finally:
        await store.database.close()
