"""Getting a player's attention, and keeping the game in sight."""

import pytest

from tests.club import open_club


@pytest.fixture
async def players(club):
    return await club.dealt("Ann", "Ben", "Cy", hands=["3S 9S", "4S", "5S"])


async def prefer(member, key):
    await member.slash("settings")
    return await member.press(f"prefer:{key}")


async def test_a_slow_player_gets_one_mention_until_they_move(club, players, snapshot):
    ann = players[0]
    await club.wait(29)
    assert not club.mentions
    await club.wait(25)
    (mention,) = club.mentions
    assert mention.mentioned == [ann.id]
    assert mention == snapshot
    posted = [request.json for request in club.env.http_requests if request.path.endswith("/messages")][-1]
    assert posted["allowed_mentions"] == {"users": [ann.id], "parse": []}
    await ann.press("hand", mention)
    await ann.play_simply()
    assert not club.mentions


async def test_a_player_with_no_live_hand_is_mentioned_at_once(club, players):
    ann, ben, _ = players
    club.env.backend.delete_message(club.channel.id, ben.hand.id)
    await ann.slash("play", cards="3s")
    assert [mention.mentioned for mention in club.mentions] == [[ben.id]]


async def test_settings_turn_mentions_off_and_cards_into_text(club, players):
    ann = players[0]
    await prefer(ann, "mentions")
    await prefer(ann, "text_cards")
    await club.restart()
    await club.wait(30)
    assert not club.mentions
    hand = await ann.slash("hand")
    assert "`3♠`" in hand
    assert "<:" not in hand


async def test_a_setting_reaches_the_live_hand(club, players):
    ben = players[1]
    assert "<:4S_" in ben.private[0]
    await prefer(ben, "text_cards")
    assert "`4♠`" in ben.private[0]
    assert "<:4S_" not in ben.private[0]


async def test_an_automatic_pass_looks_like_a_turn(tmp_path):
    hands = ["KS KH KD KC", "3S 5S 6S 7S 8S 9S 10S JS AS 2S 3H 5H 6H 7H 8H 9H 10H", ""]
    async with open_club(tmp_path / "a.db", computer_delay=5) as club:
        ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=hands)
        await prefer(ben, "auto_pass")
        await ann.slash("play", cards="k k k")
        await club.wait(7)
        assert ann.hand.awaited == ["Ben"]
        await club.wait(13)
        assert "Ben" in ann.hand.passed


async def test_a_hand_pauses_before_its_token_dies(club, snapshot):
    ann, ben = await club.lobby("Ann", "Ben", computers=1)
    await ann.press_table("rules")
    await ann.pick("choose_pace", "86400")
    await ann.press_table("deal")
    await club.wait(14 * 60)
    assert ben.hand.drawn_by("paused_hand_screen")
    assert ben.hand == snapshot
    await club.wait(3600)
    assert (await ben.press("hand")).holds_cards


async def test_a_slow_match_outlives_its_tokens_and_the_edit_limit(club):
    members = await club.lobby("Ann", "Ben", computers=1, rounds=1)
    await members[0].press_table("rules")
    await members[0].pick("choose_pace", "86400")
    await members[0].press_table("deal")
    for _ in range(6):
        await club.wait(2 * 3600)
        old, (mention,) = club.table, club.mentions
        (member,) = (member for member in members if str(member.id) in mention)
        await member.press("hand", mention)
        assert await member.play_simply()
        assert club.table.id != old.id
        assert len(club.public) - len(club.mentions) == 1
    for member in members:
        await member.slash("hand")
    await club.play_match(members)
    assert club.table.winner


async def test_thirty_chat_messages_bury_neither_table_nor_hand(club, players):
    ann, ben, cy = players
    for member in (ann, ben):
        old = member.hand
        await cy.chat(30)
        assert len([message for message in club.stored() if message.id > club.table.id]) < 8
        await member.play_simply()
        assert member.hand.id == club.stored()[-1].id != old.id
        assert len(member.private) == len(club.public) == 1


async def test_a_paused_table_stays_out_of_the_chat(club):
    (ann,) = await club.dealt("Ann", computers=2)
    await club.wait(300)
    table = club.table
    await ann.chat(20)
    assert club.table.id == table.id
    await ann.slash("hand")
    assert club.table.id > table.id


async def test_the_table_command_brings_it_down(club, players):
    old = club.table
    await players[1].slash("table")
    assert [seen.id > old.id for seen in club.public] == [True]


def last_post(club):
    return [request.json for request in club.env.http_requests if request.path.endswith("/messages")][-1]


async def test_a_mention_has_words_for_a_phones_notification(club, players):
    await club.wait(30)
    assert last_post(club)["content"] == club.mentions[0].text
    assert not last_post(club).get("flags")


@pytest.mark.parametrize("has_hand", [True, False])
async def test_an_automatic_pass_gets_the_same_mention_but_silently(tmp_path, has_hand):
    hands = ["KS KH KD KC", "3S 5S 6S 7S 8S 9S 10S JS AS 2S 3H 5H 6H 7H 8H 9H 10H", ""]
    seen = {}
    for automatic in (False, True):
        async with open_club(tmp_path / f"{automatic}.db", computer_delay=30) as club:
            ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=hands)
            hand = ben.hand
            if automatic:
                await prefer(ben, "auto_pass")
            if not has_hand:
                club.env.backend.delete_message(club.channel.id, hand.id)
            await ann.slash("play", cards="k k k")
            at_once = len(club.mentions)
            await club.wait(31)
            (mention,) = club.mentions
            post = last_post(club)
            assert post["allowed_mentions"]["users"] == ([] if automatic else [ben.id])
            seen[automatic] = (
                at_once,
                mention.text.replace(str(ben.id), ""),
                mention.labels,
                post.get("flags"),
            )
    assert seen[True] == seen[False]
