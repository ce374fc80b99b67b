"""What the tests of orders and reactions share."""

from simcord.backend import serializers

HANDS = ["3S 6S 9S QS", "4S 7S 10S KS", "5S 8S JS AS"]
"""Ann leads, and nobody is out before the tenth move."""


async def ranked(club, **options):
    """Ann, Ben and Cy, who finished the first round in that order and are looking at its result."""
    club.rng.dealt = 6
    members = await club.dealt("Ann", "Ben", "Cy", hands=["3S 9S", "4S 10S", "5S JS"], **options)
    await club.finish_in_order(*members)
    club.rng.dealt = 24
    return members


async def next_round(members):
    for member in members:
        await member.press("next_round")


async def order(member, task="snacks", target=None):
    await member.press("order")
    if target:
        await member.press(target)
    return await member.press(f"give_order:{task}")


def restrict_by_age(monkeypatch):
    """SimCord has no age-restricted channels, so all of its channels are made to say that they are."""
    payload = serializers.channel_payload
    monkeypatch.setattr(serializers, "channel_payload", lambda *a, **k: {**payload(*a, **k), "nsfw": True})


async def switch_teasing_off(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await boss.press("switch_setting:teasing")
