"""The demo's server and its simulated members, on the virtual clock and with no browser."""

from random import Random

import simcord

from bot.cli.demo.server import demo
from bot.runtime.daily_backups import SETTLING_SECONDS
from cogs.core.shared_ids import organise
from cogs.people.ids import invite_members
from cogs.table_screens import table_ids
from cogs.tournaments import ids

SIMULATED = {"Cy (sim)", "Jo (sim)", "Mo (sim)", "Vi (sim)"}


def open_demo():
    return demo(rng=Random(1), computer_delay=1, game_night=True)


async def wait(running, seconds):
    for _ in range(seconds * 4):
        await running.env.advance_time(0.25)
        await running.simulated.play()


async def press(running, custom_id):
    """As Ann, on the newest message that has the button."""
    ann, stored = running.humans[0], running.env.backend.messages[running.channel.id].values()
    shown = [m for m in stored if m.visible_to(ann.id) and repr(custom_id) in str(m.components)]
    await ann.click(simcord.ResponseMessage(running.env, shown[-1]), custom_id=custom_id)


def hear_presses(running):
    """The list that is returned gains the name of whoever presses a button."""
    names = []

    async def on_interaction(interaction):
        names.append(interaction.user.name)

    running.env.bot.add_listener(on_interaction)
    return names


async def post_tournament(running, **options):
    await running.humans[0].slash(running.channel, "president tournament", **options)
    await wait(running, 10)
    (view,) = running.env.bot.services.director.open_in(running.channel.guild.id)
    return view.id


async def test_a_quick_game_is_left_alone():
    async with open_demo() as running:
        await running.humans[0].slash(running.channel, "president start", computers=3)
        pressers = hear_presses(running)
        await wait(running, 10)
        (live,) = running.env.bot.services.registry
        await press(running, table_ids.deal(live.table.id))
        await wait(running, 90)
        assert pressers == ["Ann"]


async def test_no_backup_is_made():
    async with open_demo() as running:
        folder = running.env.bot.services.store.database.path.parent
        files = set(folder.rglob("*"))
        await running.env.advance_time(SETTLING_SECONDS * 2)
        assert set(folder.rglob("*")) == files


async def test_they_play_a_knockout_to_its_end_and_the_champion_gets_the_role():
    async with open_demo() as running:
        pressers = hear_presses(running)
        await press(running, ids.begin(await post_tournament(running, format="knockout")))
        await wait(running, 90)
        assert not running.env.bot.services.director.open_in(running.channel.guild.id)
        assert {name for name in pressers if pressers.count(name) > 20} == SIMULATED
        assert (pressers.count("Ann"), pressers.count("Ben")) == (2, 0)

        backend = running.env.backend
        guild = backend.guilds[running.channel.guild.id]
        (prize,) = (role.id for role in guild.roles.values() if role.name == "Champion")
        (champion,) = (user for user, member in guild.members.items() if prize in member.role_ids)
        assert backend.get_user(champion).name in SIMULATED
        assert not running.env.errors


async def test_they_wait_for_the_visitor_and_through_a_pause():
    async with open_demo() as running:
        number = await post_tournament(running)
        await press(running, ids.sign_up(number))
        await press(running, ids.begin(number))
        await wait(running, 10)
        pressers = hear_presses(running)
        await wait(running, 10)
        assert pressers == []

        await press(running, organise(number))
        await press(running, ids.pause_tournament(number, 1))
        await wait(running, 60)
        assert pressers == ["Ann", "Ann"]
        await press(running, ids.pause_tournament(number, 0))
        await wait(running, 60)
        assert set(pressers) >= SIMULATED
        assert pressers.count("Ann") == 3


async def test_simulated_members_join_a_lobby_only_when_invited():
    async with open_demo() as running:
        ann, backend = running.humans[0], running.env.backend
        await ann.slash(running.channel, "president start")
        await wait(running, 2)
        live = running.env.bot.services.registry.in_channel(running.channel.id)
        assert len(live.table.members) == 1
        await press(running, table_ids.invite(live.table.id))
        menu = max(backend.messages[running.channel.id].values(), key=lambda message: message.id)
        invited = [member._actor for member in running.simulated._members[:2]]
        await ann.select(
            simcord.ResponseMessage(running.env, menu), invited, custom_id=invite_members(live.table.id)
        )
        await wait(running, 2)
        assert {player.name for player in live.view().members} == {"Ann", "Cy (sim)", "Jo (sim)"}


async def test_they_check_in_when_they_are_reminded():
    async with open_demo() as running:
        tournament_id = await post_tournament(running, starts="40m")
        await running.env.advance_time(25 * 60)
        await wait(running, 10)
        entrants = running.env.bot.services.director.view(tournament_id).standings
        assert {entrant.name for entrant in entrants if entrant.attendance.checked_in} == SIMULATED
