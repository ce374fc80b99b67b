import discord
import pytest
from discord import app_commands
from playwright.async_api import expect

from bot.text.rule_texts import GROUP_NAMES, RULE_TEXTS
from engine.rules import CATALOGUE
from tests.browser.phone import open_phone

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="session")]


async def test_two_options_in_a_row_are_both_saved(browser):
    async with open_phone(browser) as phone:
        await phone.type("/president decrees")
        await phone.press("Edit")
        menus = phone.answer.get_by_role("combobox")

        # The two menus of values are at one place in the message, and both have a value "2".
        for key, label in (("jokers", "2"), ("matching", RULE_TEXTS["matching"].values["match_skips"][0])):
            page = GROUP_NAMES[CATALOGUE[key].group]
            pages = phone.answer.locator(".preview-select", has=phone.page.get_by_text(page, exact=True))
            await phone.choose(pages.get_by_role("combobox"), page)
            name = phone.page.get_by_text(RULE_TEXTS[key].name, exact=True)
            await phone.press("Change", phone.answer.locator(".component-section", has=name))
            await expect(menus.first).not_to_contain_text(label)
            await phone.choose(menus.first, label)

        settings = await phone.bot.services.store.servers.settings(phone.demo.channel.guild.id)
        assert (settings.default.options.jokers, settings.default.options.matching) == (2, "match_skips")


async def test_a_whole_command_is_typed(browser):
    async with open_phone(browser) as phone:
        await phone.type("/president start rules: daifugo computers: many")
        await expect(phone.page.locator("#command-refusal")).to_contain_text("computers takes a whole number")
        await expect(phone.box).to_have_value("/president start rules: daifugo computers: many")
        await phone.type("/president start rules: daifugo computers: 3")
        await phone.press("Deal")

        await phone.page.locator("#channel-timeline").dispatch_event("wheel")
        await phone.page.locator("#channel-timeline").evaluate("timeline => timeline.scrollTo(0, 0)")
        await phone.type("/president play 9 9")
        await expect(phone.answer.get_by_text("Only you can see this")).to_be_in_viewport()
        await phone.box.fill("/president rules")
        await phone.box.press("Enter")
        await expect(phone.box).to_have_value("")

        assert phone.commands_sent() == [
            ("president start", {"rules": "daifugo", "computers": 3}),
            ("president play", {"cards": "9 9"}),
            ("president rules", {}),
        ]
        chat = phone.demo.env.backend.messages[phone.demo.channel.id].values()
        assert {message.author_id for message in chat} == {phone.bot.user.id}


async def test_a_table_in_a_thread_is_entered_and_played(browser):
    async with open_phone(browser) as phone:
        await phone.pick_command("president start")
        await phone.suggestion("rules")
        await phone.page.locator(".command-suggestion", has_text="Daifugo").first.tap()
        for option, value in (("computers", "3"), ("thread", "True")):
            await phone.page.locator(".command-ghost").tap()
            await phone.suggestion(option)
            await phone.page.keyboard.type(value)
        await phone.tap(phone.send)

        await phone.tap(phone.answer.locator(".mention"))
        await phone.press("Deal")
        await phone.type("/president hand")
        (live,) = phone.bot.services.registry
        assert live.table.round_number == 1
        assert phone.interactions[-1].channel_id == live.table.channel_id != phone.demo.channel.id
        await expect(phone.answer.locator("img.custom-emoji").first).not_to_have_js_property(
            "naturalWidth", 0
        )

        await phone.page.get_by_label("Channel", exact=True).select_option(label="# president")
        await phone.tap(phone.page.locator(".message-system-link"))
        await expect(phone.page.get_by_label("Channel", exact=True)).to_have_value(str(live.table.channel_id))


async def test_every_command_is_sent(browser):
    async with open_phone(browser, history=True) as phone:
        commands = [c for c in phone.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
        for command in commands:
            before = await phone.messages.evaluate_all("all => all.map(one => one.dataset.messageId)")
            await phone.pick_command(command.qualified_name)
            for option in command.parameters:
                if option.required:
                    await phone.page.get_by_label(f"{option.name}, required").fill("9")
                elif option.type is discord.AppCommandOptionType.user:
                    await phone.suggestion(option.name)
                    await phone.suggestion("Ben")
            await expect(phone.send).to_be_in_viewport(ratio=1)
            await phone.tap(phone.send)
            if await phone.page.get_by_role("dialog").count():
                await phone.press("Cancel")
                continue
            await expect(phone.box).to_have_value("")
            assert await phone.messages.last.get_attribute("data-message-id") not in before, command.name
            await expect(phone.messages.last).to_be_in_viewport()

        sent = dict(phone.commands_sent())
        assert list(sent) == [command.qualified_name for command in commands]
        assert [member.name for member in sent["president stats"].values()] == ["Ben"]

        await phone.page.reload()
        await phone.settled()
        await expect(phone.messages.last).to_be_in_viewport()


async def test_a_press_outlasts_a_network_blip_and_acts_once(browser):
    async with open_phone(browser) as phone:
        await phone.type("/president start")
        (live,) = phone.bot.services.registry
        seats = len(live.table.players)

        async def go_offline(route):
            # Only at the press: an earlier request that is cut off leaves the button disabled.
            if route.request.post_data_json["kind"] != "click":
                await route.continue_()
                return
            await phone.page.context.set_offline(True)
            await route.abort()

        await phone.page.route("**/api/action", go_offline)
        await phone.page.get_by_role("button", name="Add computer").tap()
        await expect(phone.page.locator("#reconnecting")).to_be_visible()
        await phone.page.unroute("**/api/action", go_offline)
        await phone.page.context.set_offline(False)
        await phone.settled()

        async def lose_the_answer(route):
            await route.fetch()
            await route.abort()

        await phone.page.route("**/api/action", lose_the_answer, times=1)
        await phone.press("Add computer")
        assert len(live.table.players) == seats + 2
        await expect(phone.page.get_by_role("button", name="Deal").last).to_be_enabled()
        await expect(phone.page.locator("#reconnecting")).to_be_hidden()


async def test_a_role_menu_beside_an_avatar(browser):
    """A message of the test's own, so that it holds whichever screens use these parts."""
    async with open_phone(browser) as phone:
        async with phone.demo.preview.lock:
            ann = await phone.bot.fetch_user(phone.demo.humans[0].id)
        view = discord.ui.LayoutView(timeout=None)
        view.add_item(discord.ui.Section("Ann", accessory=discord.ui.Thumbnail(ann.avatar.url)))
        view.add_item(discord.ui.ActionRow(discord.ui.RoleSelect(custom_id="roles")))
        view.stop()
        async with phone.demo.preview.lock:
            await phone.bot.get_channel(phone.demo.channel.id).send(view=view)

        avatar = phone.page.locator("img.component-thumbnail")
        await expect(avatar).not_to_have_js_property("naturalWidth", 0)
        assert (await avatar.bounding_box())["x"] > 390 / 2

        # The bot saves nothing, so the menu empties, and the same role can be chosen again.
        menu = phone.messages.first.get_by_role("combobox").first
        for times in (1, 2):
            await phone.choose(menu, "Manager")
            await expect(phone.messages).to_have_count(1 + times)
            await expect(menu).not_to_contain_text("Manager")
        manager = discord.utils.get(phone.bot.guilds[0].roles, name="Manager")
        assert [i.data["values"] for i in phone.interactions] == [[str(manager.id)]] * 2
