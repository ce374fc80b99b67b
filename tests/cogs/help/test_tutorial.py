"""Learning the game: the tutorial, and the line that a rule gets when it first acts."""

import pytest

from bot.text.locales import languages
from bot.text.rule_texts import RULE_TEXTS
from cogs.help.lessons import FIRST_DAIFUGO_LESSON, LESSONS
from tests.cogs.speakers import in_letters, said, seat, set_locales, tap

PASS = ":-"
MOVES = ("7♥ 7♠", PASS, "K♠", "4♦", "2♠", "6♥", "8♥", "9♣ 9♦ 9♥ 9♠", "K♦", "3♠")
ORDERS = {
    0: "3 4 5 6 7 8 9 10 J Q K A 2",
    4: "3 4 5 6 7 8 9 10 J Q K A 2",
    8: "2 A K Q J 10 9 8 7 6 5 4 3 🃏",
}


async def make(member, move):
    if move == PASS:
        return await tap(member, "lesson_move", ending=PASS)
    (label,) = (label for label in member.hand.plays if label.split(" · ")[0] == move)
    return await member.press(label)


@pytest.mark.parametrize("language", languages())
async def test_the_tutorial_is_finished_across_a_restart(club, monkeypatch, language):
    set_locales(monkeypatch, "en", {"Ann": language})
    ann = club.member("Ann")
    await ann.slash("help")
    await tap(ann, "lesson")
    for number, (lesson, move) in enumerate(zip(LESSONS, MOVES, strict=True)):
        if number == FIRST_DAIFUGO_LESSON:
            assert ann.hand.drawn_by("chapter_end_screen")
            await club.restart()
            await tap(ann, "lesson")
        assert said(language, lesson.told) in ann.hand
        assert number not in ORDERS or in_letters(language, ORDERS[number]) in ann.hand
        await make(ann, in_letters(language, move))
    assert ann.hand.drawn_by("chapter_end_screen")
    assert len(ann.private) == 1
    assert not club.public
    await ann.press("command:start")
    assert club.table.host == "Ann"


@pytest.mark.parametrize("language", languages())
async def test_a_wrong_move_is_taken_back_and_cards_can_be_chosen(club, monkeypatch, language):
    set_locales(monkeypatch, "en", {"Ann": language})
    ann, first = club.member("Ann"), said(language, LESSONS[0].told)
    await ann.slash("help")
    await tap(ann, "lesson")
    again = await make(ann, PASS)
    assert first in again
    assert again.given.notice in again
    assert again.given.notice

    await tap(ann, "lesson_choose")
    assert not (await tap(ann, "lesson")).given.notice
    await tap(ann, "lesson_choose")
    assert not (await ann.press("7♥")).plays
    await club.restart()
    chosen = await ann.press("7♠")
    assert first in chosen
    assert chosen.plays == ["7♥ 7♠"]
    assert said(language, LESSONS[1].told) in await ann.press("7H 7S")


async def test_the_channel_stays_free_and_the_table_is_left_alone(club):
    ann = club.member("Ann")
    await ann.slash("help")
    lesson = await tap(ann, "lesson")
    await club.dealt(ann, "Ben", "Cy", hands=["7H 7S", "", ""])
    table = club.table.text
    assert LESSONS[1].told in await ann.press("7H 7S", lesson)
    assert club.table.text == table
    assert ann.hand.my_turn


@pytest.mark.parametrize("language", languages())
async def test_a_rule_is_explained_only_the_first_time_that_it_acts(club, monkeypatch, language):
    await club.house(eight_kill=True)
    set_locales(monkeypatch, language, {})
    ann, *others = await seat(club, "Ann", "Ben", "Cy")
    club.rng.stack(["8S 8H 3S 4S 5S", "", ""])
    await tap(ann, "deal", club.table)
    rule = RULE_TEXTS["eight_kill"]
    assert said(language, rule.about) not in club.table

    await ann.slash("play", cards="8s")
    assert said(language, rule.about) in club.table

    for card in ("3s", "4s", "5s"):
        await ann.slash("play", cards=card)
        for other in others:
            await other.slash("pass")
    await club.restart()
    await ann.slash("play", cards="8h")
    assert "8♥" in club.table
    assert said(language, rule.effect) in club.table
    assert said(language, rule.about) not in club.table
