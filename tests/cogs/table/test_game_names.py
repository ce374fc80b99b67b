"""Finding a game by any name that it goes by."""

import pytest
from simcord.backend import serializers

from bot.servers.settings import ServerSettings
from bot.text import rule_sets
from bot.text.game_names import _NAMES, preset_called
from bot.text.locales import languages, speaking
from bot.text.rule_texts import PRESET_LABELS, PRESET_TEXTS
from cogs.table_screens.rule_menus import preset_options
from engine.options import PRESETS
from tests.club import open_club

TYPED = {
    "forfeits": [
        "asshole",
        "ASSHOLE",
        "drinking",
        "the drinking game",
        "Presidents & Assholes",
        "jeu a boire",
    ],
    "classic": ["scum", " Scum ", "CLASICO", "culo", "cuzao"],
    "party": ["warlords", "Warlords & Scumbags", "soiree"],
    "tycoon": ["persona", "Persona5", "ﾍﾟﾙｿﾅ", "ぺるそな"],
    "french": ["trou du cul", "Trou-du-Cul", "le trouduc", "trou du’c"],
    "german": ["Arschloch", "ａｒｓｃｈｌｏｃｈ", "alemao"],
    "daifugo": ["大貧民", "大富豪", "ダイヒンミン", "ﾀﾞｲﾌｺﾞｳ", "だいふごう", "Daifugō", "dai hin min"],
    "president": ["Président", "PRÄSIDENT", "prasident", "presidente"],
}


@pytest.mark.parametrize("preset", TYPED)
async def test_a_game_is_found_and_suggested_first_however_its_name_is_typed(club, preset):
    ann = club.member("Ann")
    for typed in TYPED[preset]:
        assert (await ann.suggestions("start", "rules", typed))[0]["value"] == preset, typed
        assert rule_sets.named(ServerSettings(), typed).preset == preset, typed
    await ann.slash("start", rules=TYPED[preset][0])
    assert club.table.view.preset == preset


def test_no_name_belongs_to_two_games():
    for preset, names in _NAMES.items():
        assert {preset_called(name) for name in names.split(",")} == {preset}


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("drinks", [False, True])
def test_a_pasted_suggestion_finds_its_game(language, drinks):
    with speaking(language):
        for option in preset_options(language, drinks=drinks):
            line = f"{option.label} · {option.description}"
            assert rule_sets.named(ServerSettings(), line).preset == option.value


@pytest.mark.parametrize("typed", ["!!!", "the", "ー", "poker"])
def test_what_names_no_game_finds_none(typed):
    assert rule_sets.find(ServerSettings(), typed) is None


def test_every_preset_is_listed_and_contests_come_last():
    assert set(PRESET_TEXTS) == set(PRESET_LABELS) == set(PRESETS)
    assert [option.value for option in preset_options("en")][-2:] == ["federation", "uecda"]


async def test_half_a_name_is_enough_for_a_suggestion_and_practice_takes_it_whole(club):
    ann = club.member("Ann")
    assert [choice["value"] for choice in await ann.suggestions("practice", "rules", "arschl")] == ["german"]
    assert (await ann.slash("practice", rules="Arschloch")).table.preset == "german"


@pytest.mark.parametrize("restricted", [False, True])
async def test_rude_names_are_never_shown_and_drinking_only_where_it_is_allowed(
    tmp_path, monkeypatch, restricted
):
    payload = serializers.channel_payload
    monkeypatch.setattr(
        serializers, "channel_payload", lambda *a, **k: {**payload(*a, **k), "nsfw": restricted}
    )
    async with open_club(tmp_path / "a.db", drinking_words=True) as club:
        ann = club.member("Ann")
        suggested = [
            await ann.suggestions("start", "rules", typed) for typed in ("", "assh", "trou", "arsch")
        ]
        refused = await ann.slash("start", rules="poker")
        await ann.slash("start", rules="asshole")
        screens = [str(suggested), repr(club.table), repr(ann.hand), repr(await ann.slash("rules"))]
    shown = f"{refused!r} {screens}".casefold()
    assert not [word for word in ("asshole", "du cul", "arschloch") if word in shown]
    assert ["drink" in screen.casefold() for screen in screens] == [restricted] * len(screens)


async def test_a_saved_rule_set_of_the_same_name_wins(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.press_id("save_as:0", typed="Trou du cul")
    await boss.press_id("save_as:0", typed="Daifugō")
    assert (await boss.suggestions("start", "rules", "trou-du-cul"))[0]["value"] == "Trou du cul"
    await boss.slash("start", rules="TROU-DU-CUL")
    assert (club.table.view.rules_name, club.table.view.preset) == ("Trou du cul", "president")
    await boss.pick("choose_game", "daifugo")
    assert (club.table.view.rules_name, club.table.view.preset) == ("", "daifugo")
