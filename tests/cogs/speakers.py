"""Members whose Discord is in some language, and who find buttons without reading them."""

import re

import simcord

from bot.text.cards import lettered
from bot.text.locales import _, speaking
from tools.reading import discord_locale


def said(language, english):
    """With plain spaces, as the club shows every message."""
    with speaking(language):
        return _(english).replace("\N{NO-BREAK SPACE}", " ")


def in_letters(language, cards):
    """English cards, as this language prints them."""
    with speaking(language):
        return re.sub("[JQK]", lambda letter: lettered(letter[0]), cards)


def set_locales(monkeypatch, server, people):
    """SimCord says that everyone is in en-US. `people` gives, by name, those who differ from `server`."""
    usual = simcord.interactions.base_payload

    def payload(backend, **given):
        record, sent = usual(backend, **given)
        own = people.get(backend.get_user(given["user_id"]).name, server)
        return record, sent | {"locale": discord_locale(own), "guild_locale": discord_locale(server)}

    monkeypatch.setattr(simcord.interactions, "base_payload", payload)


def label_of(seen, action, ending=""):
    """The label of the first live button that does this, if there is one."""
    for button in seen.buttons:
        pressed = button["custom_id"]
        if pressed.split(":")[0] == action and pressed.endswith(ending) and not button.get("disabled"):
            return button["label"]
    return None


async def tap(member, action, on=None, ending=""):
    on = on or member.hand
    label = label_of(on, action, ending)
    assert label, f"no {action!r} in {on}"
    return await member.press(label, on)


async def choose(member, action, value):
    """Pick by value in a menu of the member's newest private message."""
    hand = member.hand
    (menu,) = (menu for menu in hand.menus.values() if f"{menu['custom_id']}:".startswith(f"{action}:"))
    (label,) = (option["label"] for option in menu["options"] if option["value"] == value)
    return await member.pick(menu["placeholder"], label)


async def seat(club, *names, **options):
    """Members in a lobby that the first of them opened."""
    host, *guests = (club.member(name, manage_guild=name == names[0]) for name in names)
    await host.slash("start", **options)
    for guest in guests:
        await tap(guest, "join", club.table)
    return [host, *guests]


async def be_forgotten(member):
    await member.slash("privacy")
    await tap(member, "ask_to_forget")
    await tap(member, "forget_me")


async def overrule(moderator):
    """Stop the channel's table by a moderator's power."""
    await moderator.slash("stop")
    await tap(moderator, "overrule")
