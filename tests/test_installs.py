"""The simulated Discord is as strict as the real one, tried with a bare client that does as it is told."""

import discord
import pytest
import simcord
from discord import app_commands

from tests.club import Club
from tests.installs import Installs
from tests.places import TOKENS_ONLY
from tests.quick_env import QuickEnv


class Bare(discord.Client):
    """Its one command shows a button. Each interaction is kept, and answered by `answer`."""

    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True, messages=True))
        self.heard, self.messages = [], []
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        group = app_commands.Group(name="president", description="Cards")

        @group.command()
        async def start(interaction: discord.Interaction):
            """Show a button."""

        self.tree.add_command(group)

    async def setup_hook(self):
        await self.tree.sync()

    async def answer(self, interaction):
        view = discord.ui.View().add_item(discord.ui.Button(label="Hand", custom_id="hand"))
        view.stop()
        self.callback = await interaction.response.send_message("table", view=view)

    async def on_interaction(self, interaction):
        self.heard.append(interaction)
        await self.answer(interaction)

    async def on_message(self, message):
        self.messages.append(message)


@pytest.fixture
async def bare():
    env = QuickEnv(Bare())
    Installs(env.backend, user_install=True)
    await env.start()
    yield Club(env, None, None)
    await env.shutdown()
    assert not env.errors


@pytest.mark.parametrize("place", TOKENS_ONLY)
async def test_the_bot_can_answer_but_neither_hears_nor_writes_to_the_channel(bare, place):
    club, bot = getattr(bare, place)(), bare.env.bot
    ann, ben = await club.lobby("Ann"), club.member("Ben")
    await ben.chat()
    await ben.press("Hand", club.public[0])
    assert len(club.public) == 2
    assert not bot.messages
    assert bot.heard[1].is_user_integration() is False  # It is Ann's install, if anyone's.
    assert (bot.heard[1]._integration_owners.get(1) == ann[0].id) == club.needs_app
    channel = bot.get_partial_messageable(club.channel.id)
    for request in (channel.send("hello"), channel.get_partial_message(club.public[0].id).edit(content="x")):
        with pytest.raises(discord.Forbidden, match="50001"):
            await request


async def test_only_whoever_added_the_app_sees_its_commands_in_a_dm(bare):
    group, bot = bare.group_dm(), bare.env.bot
    await group.member("Ann", app=True).slash("start")
    with pytest.raises(simcord.SetupError, match="not visible"):
        await group.member("Ben").slash("start")
    user = bare.env.create_user("Cy")
    await bare.bot_dm(user).member("Cy", user, app=True).slash("start")
    assert [(one.context.private_channel, one.context.dm_channel) for one in bot.heard] == [
        (True, False),
        (False, True),
    ]
    for heard in bot.heard:
        assert (heard.guild_id, heard.guild_locale, type(heard.user)) == (None, None, discord.User)
        assert not heard.app_permissions.send_messages


async def test_a_user_install_gets_five_follow_ups(bare):
    await bare.group_dm().lobby("Ann")
    (heard,) = bare.env.bot.heard
    for _ in range(5):
        await heard.followup.send("more")
    with pytest.raises(discord.HTTPException, match="40094"):
        await heard.followup.send("more")
    await heard.edit_original_response(content="Edits are free.")


@pytest.mark.parametrize("place", ["group_dm", "server_without_bot", "commands_only_server"])
async def test_without_the_bot_its_permissions_have_neither_view_channel_nor_send_messages(bare, place):
    await getattr(bare, place)().lobby("Ann")
    held = bare.env.bot.heard[0].app_permissions
    assert (held.view_channel, held.send_messages, held.attach_files) == (False, False, True)


async def test_answers_are_forced_private_without_use_external_apps(bare):
    club = bare.server_without_bot(external_apps=False)
    await club.lobby("Ann")
    await bare.env.bot.heard[0].followup.send("more")
    assert bare.env.bot.callback.is_ephemeral()
    assert not club.public


async def edit_after_defer(interaction):
    await interaction.response.defer()
    await interaction.edit_original_response(content="my hand")


async def private_follow_up_after_public_defer(interaction):
    await interaction.response.defer(thinking=True)
    await interaction.followup.send("my hand", ephemeral=True)


@pytest.mark.parametrize("mistake", [edit_after_defer, private_follow_up_after_public_defer])
async def test_both_ways_of_showing_a_hand_to_everyone_do_so(bare, mistake):
    (ann,) = await bare.lobby("Ann")
    bare.env.bot.answer = mistake
    await ann.press("Hand", bare.public[0])
    assert any("my hand" in seen for seen in bare.public)
