"""The self-test passes on the stand-in, and names each assumption that the stand-in is made to break."""

import asyncio

import pytest

from bot.cli.doctor.checks import findings
from bot.config import read_settings
from cogs.self_test.checks import ABOUT, BY_CHANNEL, Check
from cogs.self_test.report import Verdict
from cogs.self_test.run import PATIENCE_SECONDS
from tests.standin import Fault, payloads
from tests.standin.quirks import Quirk
from tests.standin.world import TOKEN_PREFIX

BREAKS = {
    Check.PERMISSIONS: Quirk.FEWER_PERMISSIONS,
    Check.PRIVATE_REPLY: Quirk.PUBLIC_REPLIES,
    Check.PRIVATE_FOLLOW_UP: Quirk.PUBLIC_FOLLOW_UPS,
    Check.PRIVATE_AFTER_PRESS: Quirk.PUBLIC_AFTER_PRESS,
    Check.HIDES_SOURCE: Quirk.QUOTES_SOURCE,
    Check.SCREENS: Quirk.SMALL_SCREENS,
    Check.FORM: Quirk.NO_FORMS,
    Check.EMOJIS: Quirk.STRIPS_EMOJIS,
    Check.UPLOAD: Quirk.NO_UPLOADS,
    Check.FREE_EDITS: Quirk.EDITS_ARE_FOLLOW_UPS,
    Check.TOKEN_DELETE: Quirk.NO_FOLLOW_UP_DELETES,
    Check.PUBLIC_FOLLOW_UP: Quirk.PRIVATE_FOLLOW_UPS,
    Check.FOLLOW_UP_MENTION: Quirk.SILENT_FOLLOW_UPS,
    Check.PRESSED_EDIT: Quirk.NO_PRESSED_EDITS,
    Check.PRESSED_DELETE: Quirk.NO_PRESSED_DELETES,
    Check.TOKEN_OUTLIVES: Quirk.TOKEN_DIES_WITH_ORIGINAL,
    Check.TOKEN_LIFETIME: Quirk.SHORT_TOKENS,
    Check.CHANNEL_MESSAGE: Quirk.NO_CHANNEL_EDITS,
    Check.NONCE: Quirk.IGNORES_NONCES,
    Check.MENTION: Quirk.SILENT_POSTS,
    Check.EVENTS: Quirk.NO_MESSAGE_EVENTS,
    Check.THREAD: Quirk.NO_THREADS,
}
STRANGER = payloads.user(payloads.OWNER_ID + 1, "Sam")


def open_threads(host):
    threads = (channel.thread for channel in host.world.channels.values() if channel.thread)
    return [thread for thread in threads if not thread["thread_metadata"]["archived"]]


async def test_it_passes_and_leaves_only_its_report(host):
    await host.open_self_test()
    shown = await host.run_self_test()
    assert host.saved.report.having(Verdict.WAITING) == [Check.TOKEN_LIFETIME]
    report = await host.await_slow_check()
    assert report.having(Verdict.PASSED) == list(Check)
    assert report.summary in shown.text
    assert host.messages == [shown]
    assert not open_threads(host)
    assert not host.world.tally.errors
    assert host.world.tally.requests["token post"] <= 5

    await host.press("save_self_test")
    await host.until(lambda: len(host.messages) == 2)
    written = report.as_text() + host.saved.model_dump_json()
    secrets = (
        host.standin.token,
        TOKEN_PREFIX,
        payloads.OWNER_ID,
        "Olga",
        host.channel.id,
        host.channel.guild_id,
    )
    assert [secret for secret in secrets if str(secret) in written] == []


@pytest.mark.parametrize("check", Check)
async def test_the_report_names_the_assumption_that_is_broken(host, check):
    await host.open_self_test()
    host.world.quirks.add(BREAKS[check])
    shown = await host.run_self_test()
    report = await host.await_slow_check()
    assert report.having(Verdict.FAILED) == [check]
    assert all(words in report.as_text() for words in ABOUT[check])
    assert check is Check.TOKEN_LIFETIME or ABOUT[check].advice in shown.text
    assert not host.public
    assert not open_threads(host)


async def test_in_a_group_dm_it_tries_what_tokens_can_do(host):
    host.channel = host.world.add_group_dm()
    host.channel.installer = payloads.OWNER_ID
    await host.open_self_test()
    await host.run_self_test()
    report = await host.await_slow_check()
    assert set(Check) - set(report.having(Verdict.PASSED)) == {Check.PERMISSIONS, *BY_CHANNEL}
    assert not report.having(Verdict.FAILED)
    assert not host.channel.requests
    assert not host.public


async def test_a_fault_of_the_network_disproves_nothing(host):
    await host.open_self_test()
    host.standin.faults.planned["POST channels"] = Fault.UNAVAILABLE
    await host.run_self_test()
    assert not host.saved.report.having(Verdict.FAILED)
    assert Check.CHANNEL_MESSAGE in host.saved.report.having(Verdict.UNTRIED)


async def test_it_cleans_up_when_the_owner_walks_away(host):
    await host.open_self_test()
    await host.press("begin_self_test")
    await host.until(host.is_asked_to_press)
    host.let_pass(PATIENCE_SECONDS)
    await host.until(lambda: host.offering("save_self_test"))
    assert Check.PRESSED_EDIT in host.saved.report.having(Verdict.UNTRIED)
    assert not host.public
    assert not open_threads(host)


async def test_it_cleans_up_after_a_restart(host):
    await host.open_self_test()
    await host.press("begin_self_test")
    await host.until(host.is_asked_to_press)
    await host.stop()
    assert host.public
    assert open_threads(host)
    await host.start()
    await host.until(lambda: host.saved.leftovers is None)
    assert not host.public
    assert not open_threads(host)
    assert not host.saved.report.having(Verdict.WAITING)


async def test_nobody_else_is_offered_it_or_can_press_it(host):
    host.slash("help", STRANGER)
    await host.until(lambda: host.offering("help_commands"))
    assert not host.offering("self_test")
    (theirs,) = host.messages
    for count, name in enumerate(("self_test", "begin_self_test", "self_test_report", "save_self_test"), 2):
        host.world.interact(host.channel, STRANGER, {"custom_id": name, "component_type": 2}, theirs)
        await host.until(lambda count=count: len(host.messages) == count)
        assert not host.messages[-1].buttons
    assert host.saved is None


async def test_a_stranger_cannot_delete_a_table_with_the_public_buttons_id(host):
    host.slash("start", STRANGER)
    await host.until(lambda: host.offering("join"))
    table = host.offering("join")
    host.world.interact(host.channel, STRANGER, {"custom_id": "self_test_press", "component_type": 2}, table)
    await host.until(
        lambda: table not in host.public or any("self-test" in each.text for each in host.messages)
    )
    assert table in host.public


async def test_a_teams_owner_and_developers_have_it_and_its_owner_gets_the_alerts(host):
    places = [("admin", 2), ("developer", 2), ("read_only", 2), ("admin", 1)]  # State 1 is only invited.
    people = [payloads.user(payloads.OWNER_ID + 10 + number, "Tess") for number in range(len(places))]
    members = [
        {"user": user, "role": role, "membership_state": state, "team_id": "7"}
        for user, (role, state) in zip(people, places, strict=True)
    ]
    team = {"id": "7", "name": "Team", "icon": None, "owner_user_id": people[0]["id"], "members": members}
    host.world.profile |= {"team": team, "owner": payloads.user(7, "team7")}
    await host.stop()
    await host.start()
    assert host.bot.application_owner_id == int(people[0]["id"])
    for count, user in enumerate(people, 1):
        host.slash("help", user)
        await host.until(lambda count=count: len(host.messages) == count)
    assert ["self_test" in message.actions for message in host.messages] == [True, True, False, False]


async def test_it_does_not_begin_beside_a_table(host):
    host.slash("start", STRANGER)
    await host.until(lambda: host.offering("join"))
    await host.open_self_test()
    before = len(host.messages)
    await host.press("begin_self_test")
    await host.until(lambda: len(host.messages) > before)
    assert host.offering("begin_self_test")
    assert host.saved is None


async def test_a_broken_promise_of_privacy_outlasts_a_restart_and_the_doctor_shows_it(host, monkeypatch):
    await host.open_self_test()
    host.world.quirks.add(Quirk.PUBLIC_AFTER_PRESS)
    await host.run_self_test()
    await host.stop()
    await host.start()
    assert host.bot.services.delivery.privacy.broken

    monkeypatch.chdir(host.database.parent)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("PRESIDENT_DATABASE", str(host.database))
    found = await asyncio.to_thread(lambda: list(findings(read_settings())))
    summary, failure = (finding for finding in found if finding.subject == "Self-test")
    assert "1 failed" in summary.found
    assert failure.verdict == "FAIL"
    assert ABOUT[Check.PRIVATE_AFTER_PRESS].claim in failure.found
