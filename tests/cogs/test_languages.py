"""Every catalogue is whole and fits Discord, and each reader gets the right one."""

import ast
import re
from collections import Counter
from string import Formatter

import pytest

from bot.text.decrees import READY_NAMES
from bot.text.locales import ENGLISH, language_for, languages
from bot.text.rule_texts import GROUP_NAMES, PRESET_TEXTS, RULE_TEXTS
from bot.text.settings_changes import THREAD_CHOICES
from engine.rules.rule import Group
from tests.cogs.speakers import choose, discord_locale, label_of, said, seat, set_locales, tap
from tools import catalogues
from tools.catalogues import forms

TRANSLATED = [language for language in languages() if language != ENGLISH]
each_catalogue = pytest.mark.parametrize("language", TRANSLATED)

BUTTON, OPTION, PLACEHOLDER, FORM, DESCRIPTION, TREE = 80, 100, 150, 45, 100, 8000
# The room that each argument of these functions has on Discord.
ROOM = {
    "button": {0: BUTTON},
    "move_button": {1: BUTTON},
    "Option": {0: OPTION, 2: OPTION},
    "select": {1: PLACEHOLDER},
    "channel_select": {1: PLACEHOLDER},
    "group_menu": {1: PLACEHOLDER},
    "form": {1: FORM, "upload": FORM},
    "Field": {0: FORM, 1: DESCRIPTION},
}
COMMAND = re.compile(r"/president(?: [a-z]+)?")
NOT_WORDS = re.compile(r"`[^`]*`|<[^>]*>|/president \w+|CPU|Discord|UEC(da)?|ID|English")


def translations(language):
    for message in catalogues.read(language):
        if message.id:
            yield from ((forms(message.id)[-1], text) for text in forms(message.string) if text)


def placeholders(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def markdown(text):
    return {
        "bold": text.count("**"),
        "backticks": text.count("`"),
        "stray marks": Counter(re.findall(r"[*_~|]", text.replace("**", ""))),
        "start": re.match(r"(- |\d\. |#+ |-# |> )?", text)[0],
        "commands": sorted(COMMAND.findall(text)),
        "code": sorted(re.findall("`[^`]+`", text)),
    }


def written_labels():
    """English labels, with their room: those written where they are used, then those kept in tables."""
    for path in catalogues.sources():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and (rooms := ROOM.get(getattr(node.func, "id", None))):
                given = dict(enumerate(node.args)) | {word.arg: word.value for word in node.keywords}
                for key in rooms.keys() & given.keys():
                    texts = (part.value for part in ast.walk(given[key]) if isinstance(part, ast.Constant))
                    yield from ((text, rooms[key]) for text in texts if isinstance(text, str))
    options = [*GROUP_NAMES.values(), *READY_NAMES.values(), *THREAD_CHOICES.values()]
    options += [text for texts in PRESET_TEXTS.values() for text in texts]
    for rule in RULE_TEXTS.values():
        yield rule.name, FORM
        options += [rule.about, *(text for texts in rule.values.values() for text in texts)]
    yield from ((text, OPTION) for text in options if text)


def shown_labels(seen):
    yield from ((button["label"], BUTTON) for button in seen.buttons)
    for placeholder, menu in seen.menus.items():
        yield placeholder, PLACEHOLDER
        for option in menu.get("options", []):
            yield option["label"], OPTION
            if not menu["custom_id"].startswith("edit_group"):  # Those list as many rules as fit.
                yield option.get("description", ""), OPTION


def english_in(seen):
    shown = "\n".join([seen.text, *(label for label, _room in shown_labels(seen))])
    return re.findall("[A-Za-z]{2,}", NOT_WORDS.sub("", shown))


def commands_in(command):
    yield command
    for option in command.get("options") or []:
        yield from commands_in(option)


async def play_match(club, members):
    """Press the first thing that moves the game on. Gives every table and hand that was shown."""
    shown = []
    for _ in range(500):
        shown += [club.table, *(member.hand for member in members)]
        if label_of(club.table, "rematch"):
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
    shown += [await tap(member, action) for action in ("edit_option", "show_group", "edit_home", "rights")]
    return [*shown, await tap(member, "back_to_rule_set"), await tap(member, "changes")]


def test_strings_inside_f_strings_and_with_contexts_are_found():
    found = catalogues.template()
    assert found.get("Recent matches")
    assert found.get("President", "Daifugo title")
    assert found.get("{count} card").id == ("{count} card", "{count} cards")
    assert found.get(", ").auto_comments == ["between the items of a list."]


def test_a_new_catalogue_lists_every_string_and_has_its_own_plural_rule(monkeypatch, tmp_path):
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    started = catalogues.up_to_date("ru")
    (tmp_path / "ru.po").write_text(started, encoding="utf-8")
    assert len(catalogues.untranslated(catalogues.read("ru"))) == len(catalogues.template())
    assert catalogues.read("ru").num_plurals == 3
    assert catalogues.up_to_date("ru") == started


def test_a_locale_with_no_catalogue_gets_english():
    assert [language_for(locale) for locale in ("ja", "en-GB", "xx-YY")] == ["ja", ENGLISH, ENGLISH]


@each_catalogue
def test_no_string_is_missing_fuzzy_or_obsolete(language):
    written = (catalogues.LOCALES / f"{language}.po").read_text(encoding="utf-8")
    is_current = written == catalogues.up_to_date(language)
    assert is_current, "run: python -m tools.catalogues"
    assert [message.id for message in catalogues.untranslated(catalogues.read(language))] == []


@each_catalogue
def test_placeholders_and_markdown_survive(language):
    for english, text in translations(language):
        assert placeholders(text) == placeholders(english), text
        assert markdown(text) == markdown(english), text


@each_catalogue
def test_a_button_is_named_by_its_own_label(language):
    buttons = ("Join", "Deal", "Add computer", "Pass", "Rules", "Import")
    for english, text in translations(language):
        for label in buttons:
            assert f"**{label}**" not in english or f"**{said(language, label)}**" in text


@pytest.mark.parametrize("language", languages())
def test_labels_fit(language):
    labels = {(said(language, english), room) for english, room in written_labels()}
    assert (said(language, "Choose cards"), BUTTON) in labels
    assert [(label, room) for label, room in labels if len(label) > room] == []


async def test_command_descriptions_are_translated_fit_and_go_up_once(club):
    await club.restart()
    (sync,) = (r for r in club.env.http_requests if r.method == "PUT" and r.path.endswith("/commands"))
    (group,) = sync.json
    size = 0
    for command in commands_in(group):
        translated = command["description_localizations"]
        for language in TRANSLATED:
            assert translated[discord_locale(language)] != command["description"]
            assert translated[discord_locale(language)] == said(language, command["description"])
        assert not command.get("name_localizations")
        longest = max(map(len, [command["description"], *translated.values()]))
        assert longest <= DESCRIPTION, command["name"]
        size += len(command["name"]) + longest  # Discord counts each field's longest version.
    assert size <= TREE


@pytest.mark.parametrize("language", languages())
async def test_a_whole_match_and_the_screens_around_it(club, monkeypatch, language):
    set_locales(monkeypatch, language, {})
    host, guest = members = await seat(club, "あん", "べん", rules="daifugo", rounds=2, computers=2)
    shown = [club.table, guest.hand, await tap(host, "rules", club.table)]
    await tap(host, "deal", club.table)
    shown += await play_match(club, members)
    assert "🏆" in club.table
    assert club.table.labels[:2] == [said(language, "Rematch"), said(language, "Review")]
    shown += await look_around(host)

    # A label that is too long is cut to its room before it is sent.
    labels = {label for seen in shown for label in shown_labels(seen)}
    assert [label for label, room in labels if len(label) >= room] == []
    if language == "ja":
        assert {word for seen in shown for word in english_in(seen)} == set()


async def test_each_player_reads_their_own_language_and_the_table_the_servers(club, monkeypatch):
    set_locales(monkeypatch, "ja", {"Ann": "en"})
    ann, ben, cy = await seat(club, "Ann", "べん", "さい", rules="president")
    assert "参加" in club.table.labels
    club.rng.stack(["3S", "4S", "5S 5H"])
    await tap(ann, "deal", club.table)
    await club.wait(31)
    assert "Your turn" in ann.hand
    assert "Annの番です" in ben.hand
    assert "親は **Ann**" in club.table
    assert [mention.text for mention in club.mentions] == [f"<@{ann.id}> あなたの番です。"]

    await ann.slash("server")
    await choose(ann, "pick_language", "en")
    assert "**Ann** leads" in club.table
    await club.restart()
    await ben.slash("hand")
    await ann.slash("play", cards="3s")
    await club.wait(31)
    assert "**べん** to play" in club.table
    assert "あなたの番" in ben.hand
    assert [mention.text for mention in club.mentions] == [f"<@{ben.id}>, it is your turn."]
    assert "あなたの番ではありません。いまはべんの番です。" in await cy.slash("pass")


async def test_the_setting_outranks_the_servers_locale_until_it_is_unset(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    assert "Server settings" in await choose(boss, "pick_language", "ja")
    assert "You are in." in await boss.slash("start")
    assert "配る" in club.table.labels
    await boss.slash("server")
    await choose(boss, "pick_language", "auto")
    assert "Deal" in club.table.labels


async def test_a_japanese_refusal_teaches_and_suggestions_are_japanese(club, monkeypatch):
    set_locales(monkeypatch, "ja", {})
    ann, ben, _ = await seat(club, "あん", "べん", "さい", rules="president")
    club.rng.stack(["QS QH", "4S 4H", "5S"])
    await tap(ann, "deal", club.table)
    await ann.slash("play", cards="Q Q")
    refused = await ben.slash("play", cards="スペード4、ハート4")
    assert "それは4のペアです。Qより上のペアが必要です。" in refused
    assert english_in(refused) == []
    assert (await ben.suggestions("play", "cards", ""))[-1]["name"] == "パス"
    assert [choice["value"] for choice in await ben.suggestions("start", "rules", "大富")] == ["daifugo"]
