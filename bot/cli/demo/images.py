"""This module supplies the images that Discord would serve in the demo: emojis and avatars."""

import base64
import io
from collections.abc import Sequence

import discord
import simcord
from PIL import Image, ImageDraw, ImageFont
from simcord.backend.cdn import CDN_BASE

AVATAR = "demo"
"""Every account has this avatar hash. Avatars still differ, since their URLs hold the owner's id."""

_SIDE = 168
_COLOURS = ("#c2410c", "#0f766e", "#7e22ce", "#1d4ed8", "#be185d", "#4d7c0f", "#a16207")


def served_images(env: simcord.Env, user_ids: Sequence[int]) -> dict[str, tuple[str, bytes]]:
    """Map the URL of each emoji and avatar to its file name and bytes."""
    images = _emojis(env)
    for index, user_id in enumerate(user_ids):
        avatar = _avatar(env.backend.get_user(user_id).name[0], _COLOURS[index % len(_COLOURS)])
        # The page asks SimCord for an author's avatar, and the bot gives Discord's address for a thumbnail.
        for host in (CDN_BASE, discord.Asset.BASE):
            images[f"{host}/avatars/{user_id}/{AVATAR}.png"] = "avatar.png", avatar
    return images


def _emojis(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """Recover the bot's uploaded emojis from SimCord's log of requests, since it does not keep the images."""
    uploads = {
        request.json["name"]: base64.b64decode(request.json["image"].partition(",")[2])
        for request in env.http_requests
        if request.method == "POST" and request.path.endswith("/emojis") and request.json
    }
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", uploads[emoji.name])
        for emoji in env.backend.application_emojis.values()
    }


def _avatar(initial: str, colour: str) -> bytes:
    image, png = Image.new("RGB", (_SIDE, _SIDE), colour), io.BytesIO()
    font = ImageFont.load_default(_SIDE * 0.6)
    ImageDraw.Draw(image).text((_SIDE / 2, _SIDE / 2), initial, "white", font, anchor="mm", stroke_width=2)
    image.save(png, "PNG")
    return png.getvalue()
