"""Catalogues may be partial or behind the code, but what they hold is sound."""

import re
from importlib.resources import files
from unicodedata import east_asian_width

import pytest
from babel.messages import Catalog
from PIL import ImageFont

from bot.text.boards import percent
from bot.text.computers import CHARACTERS
from bot.text.locales import ENGLISH, Catalogue, catalogue, languages, speaking
from bot.text.phrases import tenths
from bot.text.powers import EFFECT_TEXTS, power_cards
from tools import catalogues
from tools.catalogue_checks import faults, rooms
from tools.catalogues import forms

PARTIAL = r"""
msgid ""
msgstr ""
"Plural-Forms: nplurals=2; "
"plural=(n > 1);\n"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} carte"
msgstr[1] "{count} cartes"

msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] "{count} jour"
msgstr[1] ""

#, fuzzy
#| msgid "Joins"
msgid "Join"
msgstr "Joint"

msgctxt "setting"
msgid ""
"O"
"n"
msgstr "\"Oui\"\n"
"ou non"

msgid "Deal"
msgstr ""

#~ msgid "Leave"
#~ msgstr "Partir"
"""


def test_what_is_missing_fuzzy_or_obsolete_is_english_under_the_english_plural_rule():
    french = Catalogue(PARTIAL)
    assert [french.gettext(text) for text in ("Join", "Deal", "Leave", "On", "")] == [
        *("Join", "Deal", "Leave", "On", "")
    ]
    assert french.gettext("On", "setting") == '"Oui"\nou non'
    assert [french.ngettext("{count} card", "", count)[8:] for count in (0, 1, 2)] == ["carte"] * 2 + [
        "cartes"
    ]
    assert [french.ngettext("{count} day", "days", count) for count in (0, 1)] == ["days", "{count} day"]


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogue_has_no_faults_and_is_read_as_babel_reads_it(language):
    written = catalogues.read(language)
    assert [(message.id, fault) for message, fault in faults(written)] == []
    for message in written:
        if message.id and not message.fuzzy and all(forms(message.string)):
            read = catalogue(language).gettext(forms(message.id)[0], message.context or "")
            assert read == forms(message.string)[0]


def drawn_width(language, labels):
    """The labels' width in pixels, in the font in which the demo draws buttons."""
    fonts = files("simcord") / "preview" / "static" / "fonts"
    (path,) = (font for font in fonts.iterdir() if font.name.startswith("noto-sans-latin-v"))
    font = ImageFont.truetype(path, 1400)
    letters = "".join(map(catalogue(language).gettext, labels))
    return sum(14 if east_asian_width(letter) == "W" else font.getlength(letter) / 100 for letter in letters)


@pytest.mark.parametrize("language", languages()[1:])
def test_the_tables_four_buttons_are_no_wider_than_the_english_which_fill_a_phones_row(language):
    labels = ("My hand", "Rules", "Join", "Leave")
    assert drawn_width(language, labels) <= drawn_width(ENGLISH, labels)


@pytest.mark.parametrize("language", languages()[1:])
def test_a_computer_is_called_what_its_seat_is_called(language):
    names = re.compile("|".join(rf"\b{character.name}\b" for character in CHARACTERS))
    english = (forms(message.id)[0] for message in catalogues.template())
    named = [(name, catalogue(language).gettext(text)) for text in english for name in names.findall(text)]
    assert named
    assert [(name, text) for name, text in named if name not in text] == []


@pytest.mark.parametrize("language", languages()[1:])
def test_the_word_for_an_effect_names_no_rank_since_any_rank_may_have_it(language):
    words = [catalogue(language).gettext(text.word) for text in EFFECT_TEXTS.values()]
    assert [word for word in words if re.search(r"\d", word)] == []


def test_the_english_fits():
    assert [rooms()[text] for text in ("Choose cards", "Your decree", "What to call it")] == [80, 45, 100]
    assert [text for text, room in rooms().items() if len(text) > room] == []


@pytest.mark.parametrize(
    ("english", "french", "fault"),
    [
        ("{name} won", "{nom} gagne", "placeholders"),
        ("{name} won", "{name gagne", "placeholders"),
        (("{count} card", "{count} cards"), ("une carte", "{count} cartes"), "placeholders"),
        (("{count} card", "{count} cards"), ("{count} carte", ""), "plural forms"),
        ("**{name}** leads", "{name} ouvre", "bold"),
        ("Use `/president start`.", "Tapez `/president lancer`.", "commands"),
        ("In <#{channel}>.", "Dans #{channel}.", "links"),
        ("Try `Friday 8pm`.", "Essayez `ven. à huit heures`.", "cannot read"),
        ("Type `10s 10h`.", "Tapez `10p 10c`.", "cannot read"),
        ("Shed the **K♦**.", "Jouez le **K♦**.", "R♦"),
        ("Your decree", "Le décret que vous prenez pour la manche qui suit", "room for 45"),
        ("Press **Join**.", "Appuyez sur **Entrer**.", "**Rejoindre**"),
        ("Try `Friday 8pm` or `London`.", "Essayez `vendredi 20h` ou `Londres`.", ""),
        ("Type `10s 10h`.", "Tapez `10 pique 10 cœur`.", ""),
    ],
)
def test_a_fault_is_found(english, french, fault):
    written = Catalog("fr")
    written.add("Join", "Rejoindre")
    written.add(english, french)
    found = " ".join(fault for _message, fault in faults(written))
    assert fault in found
    assert bool(found) == bool(fault)


def test_strings_inside_f_strings_and_with_contexts_are_found():
    found = catalogues.template()
    assert found.get("Recent matches")
    assert found.get("President", "Daifugo title")
    assert found.get("{count} card").id == ("{count} card", "{count} cards")
    assert found.get(", ").auto_comments == ["between the items of a list."]


def test_a_new_catalogue_lists_every_string_and_has_its_own_plural_rule(monkeypatch, tmp_path):
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    started = catalogues.up_to_date("ru")
    (tmp_path / "ru.po").write_text(started.replace('"Join"\nmsgstr ""', '"Join"\nmsgstr "Сесть"'), "utf-8")
    total = len(catalogues.template())
    assert catalogues.completeness("ru") == f"ru: 0% translated, with {total - 1} of {total} strings left"
    assert "nplurals=3" in started
    assert started.count("#: bot/text/cards.py\n") == 1


def test_numbers_are_written_as_the_reader_writes_them():
    assert (tenths(1.25001), percent(87.4)) == ("1.3", "87%")
    with speaking("de"):
        assert tenths(1.25001) == "1,3"


def test_french_elides_before_aces():
    with speaking("fr"):
        assert [power_cards(rank, 2) for rank in "AK"] == ["une paire d’as", "une paire de rois"]
