"""What is translated fits Discord, what is not shows in English, and each reader gets the right language."""

import re

import pytest
from babel import Locale

from bot.tables.states import Phase
from bot.text.computers import nickname
from bot.text.locales import ENGLISH, catalogue, language_for, languages
from cogs.art.face_art import FACES
from engine.moves import Fault
from engine.options import MOST_SEATS
from engine.rules.rule import Group
from tests.club import open_club
from tests.cogs.anywhere.helpers import alone_with_bot
from tests.cogs.speakers import choose, label_of, said, seat, set_locales, tap
from tests.cogs.test_limits import EVERYTHING, later_pages
from tests.seen import refusal
from tools import catalogues
from tools.catalogue_checks import DESCRIPTION, PLACEHOLDER
from tools.reading import discord_locale

BUTTON, OPTION, TREE = 80, 100, 8000
NOT_WORDS = re.compile(r"`[^`]*`|<[^>]*>|/president \w+|CPU|Discord|UEC(da)?|ID|DM")
LANGUAGE_NAMES = re.compile("|".join(re.escape(Locale.parse(code).display_name) for code in languages()))


def shown_labels(seen):
    yield from ((button["label"], BUTTON) for button in seen.buttons)
    for placeholder, menu in seen.menus.items():
        yield placeholder, PLACEHOLDER
        for option in menu.get("options", []):
            yield option["label"], OPTION
            if not menu["custom_id"].startswith("edit_group"):  # Those list as many rules as fit.
                yield option.get("description", ""), OPTION


def cut_labels(shown):
    """A label that is too long is cut to its room before it is sent."""
    labels = {label for seen in shown for label in shown_labels(seen)}
    return [label for label, room in labels if len(label) >= room and label.endswith("…")]


def is_japanese(seen):
    """Whether it has any kana or kanji, apart from those in names."""
    return bool(re.search("[ぁ-龥]", re.sub("べん|さい", "", seen.text)))


def english_in(seen):
    shown = "\n".join([seen.text, *(label for label, _room in shown_labels(seen))])
    words = re.findall("[A-Za-z]{2,}", NOT_WORDS.sub("", LANGUAGE_NAMES.sub("", shown)))
    return [word for word in words if word not in map(nickname, range(MOST_SEATS))]


def commands_in(command):
    yield command
    for option in command.get("options") or []:
        yield from commands_in(option)


async def play_match(club, members):
    """Press the first thing that moves the game on. Gives every table and hand that was shown."""
    shown = []
    for _ in range(500):
        shown += [club.table, *(member.hand for member in members)]
        if club.table.phase is Phase.CLOSED:
            return shown
        member, label = next(
            (member, label)
            for member in members
            if (label := label_of(member.hand, "move") or label_of(member.hand, "next_round"))
        )
        await member.press(label)
    raise AssertionError("the match did not end")


async def look_around(member):
    """The private screens that are not the hand, as a manager reaches them."""
    commands = ("rules", "help", "games", "settings", "privacy", "leaderboard", "stats", "server", "history")
    shown = [await member.slash(command) for command in commands]
    shown += [await tap(member, "replay"), await member.slash("hand"), await member.slash("decrees")]
    shown += [await tap(member, "edit_home"), await choose(member, "pick_preset", "party")]
    shown += [await choose(member, "edit_group", group) for group in Group]
    shown += [
        await tap(member, action)
        for action in ("edit_option", "show_group", "edit_home", "editor_more", "rights")
    ]
    return [*shown, await tap(member, "back_to_rule_set"), await tap(member, "changes")]


def test_each_of_discords_locales_gets_its_catalogue_or_english():
    locales = ("ja", "fr", "de", "es-ES", "es-419", "pt-BR", "en-GB", "xx-YY")
    assert list(map(language_for, locales)) == ["ja", "fr", "de", "es", "es", "pt_BR", ENGLISH, ENGLISH]


async def test_command_descriptions_are_translated_fit_and_go_up_once(club):
    await club.restart()
    (sync,) = (r for r in club.env.http_requests if r.method == "PUT" and r.path.endswith("/commands"))
    (group,) = sync.json
    size = 0
    for command in commands_in(group):
        english, translated = command["description"], command.get("description_localizations") or {}
        assert english not in translated.values()
        assert translated.get("es-419") == translated.get("es-ES")
        for language in languages():
            assert translated.get(discord_locale(language), english) == catalogue(language).gettext(english)
        assert not command.get("name_localizations")
        longest = max(map(len, [command["description"], *translated.values()]))
        assert longest <= DESCRIPTION, command["name"]
        size += len(command["name"]) + longest  # Discord counts each field's longest version.
    assert size <= TREE


@pytest.mark.short_deals
@pytest.mark.parametrize("language", languages())
async def test_a_whole_match_and_the_screens_around_it(club, monkeypatch, language):
    set_locales(monkeypatch, language, {})
    host, guest = members = await seat(club, "あん", "べん", rules="daifugo", rounds=2, computers=2)
    shown = [club.table, guest.hand, await tap(host, "rules", club.table)]
    await tap(host, "deal", club.table)
    shown += await play_match(club, members)
    assert club.table.winner
    assert club.table.button("rematch")["label"] == said(language, "Rematch")
    shown += await look_around(host)

    assert cut_labels(shown) == []
    if language == "ja":
        # Any other English has bypassed gettext.
        waiting = str([message.id for message in catalogues.untranslated(catalogues.read("ja"))])
        assert {word for seen in shown for word in english_in(seen) if word not in waiting} == set()


@pytest.mark.short_deals(cards=16)
@pytest.mark.parametrize("language", languages()[1:])
async def test_the_largest_screens_fit(club, monkeypatch, language):
    await club.house(**EVERYTHING)
    set_locales(monkeypatch, language, {})
    host, *_ = members = await seat(club, *(f"{number:02}" + "_" * 30 for number in range(16)), rounds=1)
    shown = [club.table, await tap(host, "rules", club.table), await host.slash("decrees")]
    shown += [await tap(host, "edit_home"), await host.slash("rules")]
    shown += await later_pages(host)
    await tap(host, "deal", club.table)
    await host.slash("hand")
    shown += await play_match(club, members)
    assert cut_labels(shown) == []
    # A screen that Discord refuses is sent again without the players' names.
    assert "\\_" in shown[0]
    assert [seen.text for seen in shown if "render" in vars(seen.given) and seen.given.render.plain] == []


async def test_each_player_reads_their_own_language_and_the_table_the_servers(club, monkeypatch):
    set_locales(monkeypatch, "ja", {"Ann": "en"})
    ann, ben, cy = await seat(club, "Ann", "べん", "さい", rules="president")
    assert club.table.offers("join")
    club.rng.stack(["3S", "4S", "5S 5H"])
    await tap(ann, "deal", club.table)
    await club.wait(31)
    assert ann.hand.my_turn
    assert [is_japanese(seen) for seen in (ann.hand, ben.hand, club.table, *club.mentions)] == [
        False,
        True,
        True,
        True,
    ]

    await ann.slash("server")
    await choose(ann, "pick_setting:language", "en")
    assert club.table.awaited == ["Ann"]
    assert not is_japanese(club.table)
    await club.restart()
    await ben.slash("hand")
    await ann.slash("play", cards="3s")
    await club.wait(31)
    assert club.table.awaited == ["べん"]
    assert ben.hand.my_turn
    assert [is_japanese(seen) for seen in (ben.hand, *club.mentions)] == [True, False]
    assert (await cy.slash("pass")).refusal is Fault.NOT_YOUR_TURN


async def test_the_setting_outranks_the_servers_locale_until_it_is_unset(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    assert not is_japanese(await choose(boss, "pick_setting:language", "ja"))
    assert (await boss.slash("start")).is_hand
    assert club.table.button("deal")["label"] == said("ja", "Deal")
    await boss.slash("server")
    await choose(boss, "pick_setting:language", "auto")
    assert not is_japanese(club.table)


async def test_a_japanese_refusal_teaches_and_suggestions_are_japanese(club, monkeypatch, snapshot):
    set_locales(monkeypatch, "ja", {})
    ann, ben, _ = await seat(club, "あん", "べん", "さい", rules="president")
    club.rng.stack(["QS QH", "4S 4H", "5S"])
    await tap(ann, "deal", club.table)
    await ann.slash("play", cards="Q Q")
    refused = await ben.slash("play", cards="スペード4、ハート4")
    assert refusal(refused, Fault.TOO_WEAK) == snapshot
    assert english_in(refused) == []
    assert (await ben.suggestions("play", "cards", ""))[-1]["name"] == "パス"
    assert [choice["value"] for choice in await ben.suggestions("start", "rules", "大富")] == ["daifugo"]


@pytest.mark.parametrize(
    ("locale", "setting", "first", "played"),
    [
        ("fr", "auto", "french", "president"),
        ("en", "de", "german", "president"),
        ("de", "es", "president", "president"),
        ("ja", "auto", "daifugo", "daifugo"),
    ],
)
async def test_a_server_is_offered_the_game_of_its_language_first(
    club, monkeypatch, locale, setting, first, played
):
    set_locales(monkeypatch, locale, {"Ann": "en"})
    ann = club.member("Ann", manage_guild=True)
    await ann.slash("server")
    await choose(ann, "pick_setting:language", setting)
    assert (await ann.suggestions("start", "rules", ""))[0]["value"] == first
    await ann.slash("start")
    offered = (await tap(ann, "rules", club.table)).menu("choose_rules")["options"]
    assert offered[0]["value"] == first
    assert [option["value"] for option in offered if option.get("default")] == [played]
    await ann.slash("decrees")
    assert (await tap(ann, "edit_home")).menu("pick_preset")["options"][0]["value"] == first


async def test_a_dm_is_offered_the_game_of_its_users_language_first(tmp_path, monkeypatch):
    set_locales(monkeypatch, "en", {"Ann": "de"})
    async with open_club(tmp_path / "president.db", user_install=True) as club:
        assert (await alone_with_bot(club).suggestions("start", "rules", ""))[0]["value"] == "german"


@pytest.mark.short_deals
async def test_cards_have_their_readers_letters_in_pictures_buttons_and_text(club, monkeypatch):
    set_locales(monkeypatch, "en", {"Ann": "fr", "Ben": "de"})
    ann, ben, _ = await seat(club, "Ann", "Ben", "Cy", rules="president")
    club.rng.stack(["JS KH 3C 4C", "QS JH 3D 4D", "5S"])
    await tap(ann, "deal", club.table)
    assert re.findall(r"<:(\w[CDHS])_", ann.hand.text) == ["3C", "4C", "VS", "RH"]
    assert "R♥" in ann.hand.plays
    await ann.slash("play", cards="valet de pique")
    assert ["<:JS_" in club.table, "<:BS_" in ben.hand, ben.hand.plays] == [True, True, ["D♠"]]

    backend = club.env.backend
    backend.delete_application_emoji(list(backend.application_emojis)[-1 - len(FACES)])
    club.env.inject_error("POST", "/applications/*/emojis", status=500)
    await club.restart()
    assert "`B♥` `D♠`" in await ben.slash("hand")
