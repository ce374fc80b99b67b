"""Who may change the rules."""

from bot.refusals import Reason
from tests.cogs.house_rules.editing import played, save_as, stored_table, switch
from tests.seen import refusal


async def test_a_host_edits_their_own_table_unless_the_server_says_no(club, boss, snapshot):
    ann, ben = await club.lobby("Ann", "Ben")
    await ann.press_table("rules")
    page = await switch(ann, "ten_discard")
    assert played(club) == {"ten_discard": True}
    assert club.table.view.options.ten_discard
    assert (await ben.press_stale("", club.table, page.id_of("switch_option"))).refusal is Reason.NOT_HOST

    await boss.press("editor_more")
    await boss.press("rights")
    await boss.press("let_hosts_edit")
    assert refusal(await ann.press("switch_option:eight_kill")) == snapshot
    assert not (await ann.press_table("rules")).offers("edit_group")
    assert not (await ann.slash("decrees")).given.shown.options.ten_discard


async def test_a_member_without_the_right_is_refused_everywhere(club, boss):
    """Every control on every managers' screen is pressed by someone else, and so is every form."""
    await save_as(boss, "Mine")
    await boss.press("editor_more")
    screens = [boss.hand, await boss.press("rights"), await boss.press("back_to_rule_set")]
    screens += [
        await boss.press(action)
        for action in (
            "editor_more",
            "delete_rule_set",
            "back_to_rule_set",
            "changes",
            "reset",
            "back_to_rule_set",
        )
    ]
    screens += [await boss.pick_in("cards")]
    for name in ("edit_option:trumps", "edit_option:rank_order"):
        screens += [await boss.press(name), await boss.press("show_group")]
    await boss.press("edit_option:rank_order")
    screens += [
        await boss.press("order_ranks"),
        await boss.slash("server"),
        await boss.press("server_channels"),
    ]
    for_anyone = ("house_page", "command:decrees")
    controls = {
        part["custom_id"]: part
        for seen in screens
        for part in seen.components
        if "custom_id" in part and not part["custom_id"].startswith(for_anyone)
    }
    before = club.query("SELECT * FROM servers")

    (ann,) = await club.lobby("Ann")
    assert (await ann.slash("server")).refusal == "require_manager"
    for custom_id, part in controls.items():
        values = [part["options"][0]["value"]] if "options" in part else []
        assert (
            await ann.press_stale("", club.table, custom_id, values=values)
        ).refusal == "require_manager", custom_id
    for custom_id in ("ask_option:0:points", "type_option:0:points", "save_as:0", "import_file"):
        assert (
            await ann.press_stale("", club.table, custom_id, kind=5, components=[])
        ).refusal == "require_manager"
    assert len(controls) > 50
    assert club.query("SELECT * FROM servers") == before


async def test_rights_follow_the_server_until_the_deal(club, boss):
    (ann,) = await club.lobby("Ann", computers=2)
    await boss.press("editor_more")
    await boss.press("rights")
    await boss.press("allow_proclamations")
    assert stored_table(club)["rights"]["proclamations"] is False
    for action in ("back_to_rule_set", "changes", "reset", "confirm_reset"):
        await boss.press(action)
    assert stored_table(club)["rights"]["proclamations"] is True
    await ann.press_table("deal")
    await boss.press("undo")
    await boss.slash("decrees")
    assert not (await boss.press("read_rights")).given.settings.rights.proclamations
    assert stored_table(club)["rights"]["proclamations"] is True
