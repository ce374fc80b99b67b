"""Those who have not added the app see no command, and do everything by buttons."""

import pytest

from bot.refusals import Reason
from tests.cogs.anywhere.helpers import finished, more
from tests.places import USER_INSTALLED


@pytest.fixture(params=USER_INSTALLED)
def there(club, request):
    return getattr(club, request.param)()


async def test_they_read_the_rules_learn_the_game_and_leave(there):
    ann, ben, _cy, _dee = await there.lobby("Ann", "Ben", "Cy", "Dee")
    assert "/president" not in ben.hand
    assert (await ben.press("command")).offers("lesson")
    await ann.press_table("deal")
    assert (await ben.press_table("rules")).given.book.preset == "president"
    await ben.press_table("more")
    await ben.press("leave")
    await ben.press("confirm_leave")
    assert not {"leave", "stop"} & set((await ben.press_table("more")).actions)


async def test_they_vote_to_stop(there, snapshot):
    _ann, ben, cy = await there.dealt("Ann", "Ben", "Cy")
    await more(ben, "stop")
    assert there.table.view.votes_needed == 1
    assert [ben.hand, there.table] == snapshot
    await more(cy, "stop")
    assert there.query("SELECT count(*) FROM matches WHERE status = 'open'") == [(0,)]


async def test_all_that_more_offers_works_for_them(there, snapshot):
    _ann, ben, _cy = await finished(there)
    podium = there.table
    answers = {}
    menu = await ben.press("more", podium)
    for custom_id in (
        button["custom_id"] for button in menu.controls if button["custom_id"] != "command:start"
    ):
        await ben.press("more", podium)
        answers[custom_id.removeprefix("command:")] = await ben.press(custom_id)
    assert list(answers) == [
        "practice",
        "daily",
        "games",
        "leaderboard",
        "stats",
        "history",
        "settings",
        "privacy",
        "help",
        "decrees",
    ]
    assert [name for name, answer in answers.items() if answer.refusal] == []
    assert menu == snapshot
    assert all(name in answers["leaderboard"] for name in ("Ann", "Ben", "Cy"))
    assert answers["history"].offers("replay")
    assert answers["privacy"].offers("ask_to_forget")
    assert not answers["settings"].offers("table_pings")
    await ben.press("more", podium)
    await ben.press("command:start")
    assert there.table.host == "Ben"
    assert ben.hand.is_hand


async def test_they_bring_the_table_down(there):
    _ann, ben = await there.lobby("Ann", "Ben")
    before = there.table.id
    await more(ben, "command:table")
    assert there.table.id > before


async def test_an_onlooker_brings_the_table_down_when_no_other_token_is_left(club, there):
    await there.lobby("Ann", "Ben")
    before, dee = there.table.id, there.member("Dee", app=True)
    await club.restart()
    await dee.slash("help")
    await dee.press("more")
    await dee.press("command:table")
    assert there.table.id > before


async def test_a_refusal_that_names_a_command_offers_more(there):
    ann, ben = await there.lobby("Ann", "Ben")
    lobby = there.table
    await ann.slash("stop")
    refusal = await ben.press_stale("join", lobby)
    assert refusal.refusal is Reason.TABLE_CLOSED
    assert (await ben.press("more")).offers("command:start")
