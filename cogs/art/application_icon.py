"""This module draws the application's icon: a fan of cards, with a crown on the front one."""

import io

from PIL import Image, ImageDraw

from cogs.art.drawing import Frame, fill, new_image, rounded
from cogs.art.icon_art import ICONS

_FELT, _EDGE, _PAPER, _GOLD, _RED = "#23875a", "#14161c", "#ffffff", "#ffc928", "#d4142a"
_WHOLE, _CROWN = Frame(0, 0, 128, 128), Frame(41, 42, 46, 46)


def draw_application_icon() -> bytes:
    """Draw a 256 by 256 PNG. Discord cuts it to a circle, so its corners hold nothing."""
    icon = new_image()
    fill(ImageDraw.Draw(icon), [rounded(-1, -1, 101, 101, 0)], _WHOLE, _FELT)
    pivot = (icon.width / 2, icon.height * 1.05)
    for degrees, drop, colour in ((17, 12, _PAPER), (-17, 12, _RED), (0, 0, _GOLD)):
        card = new_image()
        canvas = ImageDraw.Draw(card)
        fill(canvas, [rounded(27, 19, 73, 82, 7)], _WHOLE, _EDGE)
        fill(canvas, [rounded(28.5, 20.5, 71.5, 80.5, 5.5)], _WHOLE, colour)
        if colour == _GOLD:
            fill(canvas, ICONS["👑"].filled, _CROWN, _EDGE)
        icon.alpha_composite(
            card.rotate(degrees, Image.Resampling.BICUBIC, center=pivot, translate=(0, drop))
        )
    png = io.BytesIO()
    icon.reduce(2).save(png, "PNG")
    return png.getvalue()
