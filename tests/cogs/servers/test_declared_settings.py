"""A setting's declaration alone gives it a control, a check, a line in the log and an undo."""

import pytest

from bot.servers.declarations import Control, Page
from bot.servers.settings import SETTINGS, ServerSettings

ON_A_PAGE = [name for name, setting in SETTINGS.items() if setting.control and setting.page]
OPENED_BY = {
    Page.CHANNELS: "server_channels",
    Page.ROLES: "server_roles",
    Page.DAILY: "daily_settings",
    Page.ACTIVITY: "activity",
}


async def stored(club, name):
    return getattr(await club.env.bot.services.store.servers.settings(club.guild.id), name)


async def change(club, boss, name):
    """Open the setting's page, and choose anything but its present value."""
    setting, page = SETTINGS[name], await boss.slash("server")
    if setting.page in OPENED_BY:
        page = await boss.press(OPENED_BY[setting.page])
    assert setting.label in page
    (control,) = (part for part in page.components if part.get("custom_id", "").split(":")[1:2] == [name])
    if setting.control is Control.SWITCH:
        return await boss.actor.click(page.message, custom_id=control["custom_id"])
    if setting.control in (Control.ROLE, Control.PRIZE_ROLE):
        picked = club.guild.create_role("Winners")
    elif setting.control in (Control.CHANNELS, Control.POSTING_CHANNEL):
        picked = club.channel
    else:
        picked = next(option["value"] for option in control["options"] if not option["default"])
    return await boss.actor.select(page.message, [picked], custom_id=control["custom_id"])


def test_every_stored_field_is_declared():
    assert SETTINGS.keys() == ServerSettings().model_dump().keys()


@pytest.mark.parametrize("name", ON_A_PAGE)
async def test_a_declared_setting_is_shown_changed_logged_and_undone(club, name):
    boss, default = club.member("Boss", manage_guild=True), getattr(ServerSettings(), name)
    await change(club, boss, name)
    assert await stored(club, name) != default

    await boss.slash("decrees")
    await boss.press("edit_home")
    assert SETTINGS[name].label in await boss.press("changes")
    await boss.press("undo")
    assert await stored(club, name) == default


@pytest.mark.parametrize("name", ON_A_PAGE)
async def test_only_a_manager_changes_a_setting(club, name):
    ann = club.member("Ann")
    assert (await ann.press_id(f"pick_setting:{name}", "1")).refusal == "require_manager"
    assert (await ann.press_id(f"switch_setting:{name}:0")).refusal == "require_manager"
    assert await stored(club, name) == getattr(ServerSettings(), name)


@pytest.mark.parametrize(
    ("name", "value"), [("daily_hour", 24), ("turn_seconds", 0), ("threads", "often"), ("ping_role", -1)]
)
def test_a_value_outside_its_declared_bounds_is_never_stored(name, value):
    with pytest.raises(ValueError, match=name):
        ServerSettings().checked(name, value)
