import io
from functools import cache
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from cogs.art.card_art import draw_card
from cogs.art.icon_art import ICONS, draw_icon
from engine.cards import CARD_NAMES, CARDS, JOKER, SUITS, THREE, card_of

DARK_THEME, LIGHT_THEME = "#313338", "#ffffff"


@cache
def in_chat(card, theme=LIGHT_THEME):
    """The card at an inline emoji's size, with no colour to help."""
    face = Image.open(io.BytesIO(draw_card(card))).resize((22, 22), Image.Resampling.BOX)
    return Image.alpha_composite(Image.new("RGBA", face.size, theme), face).convert("L")


def silhouette(card):
    return in_chat(card).point(lambda level: 255 * (level < 160))


def pixels_apart(first, second):
    return ImageChops.difference(silhouette(first), silhouette(second)).histogram()[255]


def test_every_card_is_a_png_that_discord_accepts():
    for card in CARDS:
        png = draw_card(card)
        image = Image.open(io.BytesIO(png))
        assert (image.format, image.size) == ("PNG", (128, 128))
        assert len(png) < 256 * 1024


def test_no_two_cards_share_a_shape_at_22_pixels():
    alike = [(CARD_NAMES[a], CARD_NAMES[b]) for a, b in combinations(CARDS, 2) if pixels_apart(a, b) < 5]
    assert alike == []


@pytest.mark.parametrize(("first", "second"), list(combinations(SUITS, 2)))
def test_suits_are_told_apart_without_colour(first, second):
    assert pixels_apart(card_of(THREE, first), card_of(THREE, second)) >= 15


@pytest.mark.parametrize("theme", [DARK_THEME, LIGHT_THEME])
@pytest.mark.parametrize("card", [0, JOKER])
def test_the_card_stands_out_from_the_theme(card, theme):
    background, *side = (in_chat(card, theme).getpixel((x, 11)) for x in range(4))
    assert max(abs(level - background) for level in side) >= 25


def test_the_joker_is_the_only_dark_card():
    assert [card for card in CARDS if ImageStat.Stat(in_chat(card)).median[0] < 200] == [JOKER]


@pytest.mark.parametrize("card", [-1, JOKER + 1])
def test_a_number_that_is_no_card_is_refused(card):
    with pytest.raises(ValueError, match="not a card"):
        draw_card(card)


def test_icons_stand_out_and_differ_in_shape_at_22_pixels():
    shapes = {}
    for standard in ICONS:
        image = Image.open(io.BytesIO(draw_icon(standard)))
        assert (image.format, image.size) == ("PNG", (128, 128))
        middle = image.resize((22, 22), Image.Resampling.BOX).convert("L").crop((4, 4, 18, 18))
        darkest, lightest = middle.getextrema()
        assert lightest - darkest >= 100, standard
        shapes[standard] = middle.point(lambda level, half=(darkest + lightest) / 2: 255 * (level > half))
    for first, second in combinations(shapes, 2):
        assert ImageChops.difference(shapes[first], shapes[second]).histogram()[255] >= 20, (first, second)
