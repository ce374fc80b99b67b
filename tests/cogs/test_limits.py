"""The worst screens fit Discord's limits, which SimCord enforces, and users' text stays text."""

import re
from itertools import islice
from random import Random

import pytest
from markdown_it import MarkdownIt

from bot.refusals import Reason
from bot.text.cards import card_label
from bot.text.escaping import escaped
from bot.text.rule_texts import RULE_TEXTS
from cogs.core.components import MOST_TEXT
from cogs.table_screens.card_codes import move_code, read_move_code
from engine.cards import cards_in
from engine.decrees import READY_DECREES
from engine.moves import move_of
from engine.options import LIST_FORMS, PRESETS, choices
from engine.records import Record
from engine.rules import CATALOGUE
from engine.views import seat_view
from tests.cogs.table.teasing import order

WILD_RULES = {"jokers": 2, "jokers_wild": True, "wild_cards": ["2", "3"], "runs": True}
WILD_HAND = "2S 2H 2D 2C 3S 3H 3D 3C JK JK 5S 7H 9D JC KS 6H 8D 10C"
EVERYTHING = {
    **{key: True for key in CATALOGUE if choices(key) == (False, True)},
    **WILD_RULES,
    "run_overlap": False,
    "trumps": ["JS", "JH", "KH", "4S", "4H", "4D", "4C", "QS"],
    "revolution": "ranks",
    "revolution_run": 4,
    "matching": "match_skips",
    "social": "playable",
    "exchange": "choose",
    "points": list(range(-999, -983)),
    "titles": ["*" * 24] * 6,
    "decree_limit": 10,
}


async def later_pages(member):
    """The pages of the rules that follow the one that is open."""
    pages = []
    while member.hand.offers(onward := f"rule_page:{member.hand.given.page + 1}"):
        pages.append(await member.press(onward))
    return pages


HOSTILE = [
    "@everyone @here",
    "<@123> <@&4> <#5> <t:0:R>",
    "**a** _b_ `c` ||d|| ~~e~~",
    "[x](https://a.example/b)",
    "discord.gg/abc www.a.com",
    "# a\n> b\r\n- c",
    "\u202eabc\u2067\u200f",
    "a\\",
]


def test_every_rule_and_value_has_its_text():
    assert RULE_TEXTS.keys() == CATALOGUE.keys()
    for key, text in RULE_TEXTS.items():
        assert text.name
        assert 0 < len(text.about) <= 100
        assert all(value in text.values for value in choices(key) if isinstance(value, str))
    assert LIST_FORMS.keys() <= CATALOGUE.keys()
    assert all(PRESETS["president"].changed(decree) for decree in READY_DECREES.values())


@pytest.mark.short_deals(cards=32)
async def test_sixteen_long_names_under_every_rule(club):
    await club.house(**EVERYTHING)
    members = await club.dealt(*(f"{number:02}" + "_" * 30 for number in range(16)), rounds=2)
    assert (await club.member("Late").press_table("join")).refusal is Reason.TABLE_FULL
    rules = [await members[0].slash("rules"), *await later_pages(members[0])]
    assert any(RULE_TEXTS["gekokujo"].name in page for page in rules)

    await club.play_round(members)
    president = next(
        member for member in members if member.private[0].offers("decree") or member.hand.offers("decree")
    )
    await president.press_table("decree")
    await president.pick("pick_decrees", "upside_down", "black_threes", "matching")
    await president.press("ask_proclamation")
    await president.submit(text="*" * 120)
    for effect in ("give", "discard", "purge"):
        await president.press_id("pick_effect:d1.1:Q:4", effect)
        assert "\\*" * 24 in await president.press_id(f"name_power:d1.1:Q:4:{effect}", typed="*" * 24)
    club.rng.dealt = None  # The second round has the fullest screens: an exchange, and the decree.
    await club.wait(90)
    await club.play_match(members)
    assert len(club.table.text) <= MOST_TEXT
    assert "\\_" in club.table, "Discord refused the screen, and it fell back to plain text"


async def test_the_wildest_lead_fits_and_any_play_can_be_reached(club):
    await club.house(**WILD_RULES)
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=[WILD_HAND, "", ""])
    assert len(ann.hand.plays) >= 6
    assert len(await ann.suggestions("play", "cards", "2 3")) == 25

    record = Record(options=WILD_RULES, hands=[WILD_HAND, "4C", "4D"])
    view = seat_view(record.round(), 0)
    plays = list(islice(view.plays(every=True), 0, 30_000, 7))
    for play in [*Random(1).sample(plays, 6), max(view.plays(), key=lambda play: play.size)]:
        await ann.press("choose")
        for card in cards_in(play.cards):
            unchosen = (b for b in ann.hand.buttons if (b["label"], b["style"]) == (card_label(card), 2))
            await ann.press_stale("", ann.hand, next(unchosen)["custom_id"])
        offered = set()
        for _ in range(15):
            codes = (
                button["custom_id"].split(":")[-1] for button in ann.hand.buttons if button["style"] == 3
            )
            offered |= {tuple(face.rank for face in read_move_code(code).faces) for code in codes}
            if play.ranks in offered:
                break
            await ann.press("choose:readings")
        assert play.ranks in offered
        await ann.press("hand")
        await club.wait(1)
        await ann.slash("hand")
        assert read_move_code(move_code(move_of(play))) == move_of(play)


async def test_a_hand_of_more_than_twenty_cards_is_paged(club):
    await club.house(seven_pass=True)
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["7S 7H 7D 7C", "2S 2H 2D 2C", ""])
    await ann.slash("play", cards="7 7 7 7")
    await ann.play_simply()
    for action in ("choose", "2♣", "2♦", "2♥", "choose:cards", "2♠"):
        await ben.press(action)
    await ben.press(ben.hand.plays[0])
    assert cy.hand.last_play == ("Ben", "2♣ 2♦ 2♥ 2♠")


@pytest.mark.parametrize("written", HOSTILE)
def test_escaped_text_renders_as_itself_and_nothing_more(written):
    safe = escaped(written)
    (_, inline, _) = MarkdownIt("gfm-like").parse(safe)
    assert {child.type for child in inline.children} == {"text"}
    assert not re.search(r"@\w|<[@#t:]|://|[\n\r\u202e\u2067\u200f]", safe)
    shown = "".join(child.content for child in inline.children)
    assert re.sub(r"\W", "", shown) == re.sub(r"\W", "", written)


async def test_names_titles_and_proclamations_ping_nobody(club):
    await club.house(titles=["@everyone", "b", "", "<@1>", "d", "[x](https://a.example)"])
    members = await club.dealt(*HOSTILE[:3])
    await club.play_round(members)
    president = next(member for member in members if member.hand.offers("decree"))
    await president.press("decree")
    await president.press("ask_proclamation")
    await president.submit(text=" ".join(HOSTILE)[-120:])
    await president.press("close_decree")
    await president.slash("leaderboard")

    await club.restart()
    await president.slash("table")

    routes = set()
    for request in club.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        message = body.get("data") or body
        is_form = "custom_id" in message
        if not is_form and message.keys() & {"content", "components", "embeds"}:
            routes.add((request.method, request.path.split("/")[1]))
            allowed = message.get("allowed_mentions")
            if re.match(r"<@\d{5,}>", message.get("content") or ""):  # The bot says whose turn it is.
                assert allowed["parse"] == []
                assert allowed.keys() == {"parse", "users"}
                assert set(allowed["users"]) <= {member.id for member in members}
            else:
                assert allowed == {"parse": []}, request.path
                assert not re.search(
                    r"@everyone|<@|https://(?!cdn\.discordapp\.com/((embed/)?avatars|emojis)/)|\\u202e",
                    ascii(message),
                )
    assert routes >= {
        ("POST", "interactions"),
        ("PATCH", "webhooks"),
        ("POST", "channels"),
        ("PATCH", "channels"),
    }
    assert "@\u200beveryone" in club.table


@pytest.mark.short_deals(cards=32)
async def test_a_full_tables_result_with_orders_keeps_its_names(club):
    await club.house(titles=["*" * 24] * 6, pass_forfeit=True, points=EVERYTHING["points"])
    members = await club.dealt(*(f"{number:02}" + "x" * 30 for number in range(16)), rounds=2)
    await club.play_until(members, lambda: len(club.table.finishing_order) == 14)
    for member in [member for member in members if member.hand.offers("order")][:4]:
        await order(member, "majesty")
    await club.play_round(members)
    assert club.table.text.count("📣") == 4
    assert club.table.text.count("x" * 30) > 32, "Discord refused the screen, and it fell back to plain text"
