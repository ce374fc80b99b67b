"""Short rounds with a plain mistake in them."""

HANDS = ["9S 9H", "KS QH", "AS JH"]
"""The first player can go out at once with the pair."""


async def split_the_pair(club, *names, **options):
    """A first round, in which the first of these members leads one 9 of two."""
    club.rng.dealt = 6
    options = {"rounds": 1, "computers": 3 - len(names), **options}
    members = await club.dealt(*names, hands=HANDS, **options)
    await members[0].slash("play", cards="9s")
    await club.play_round(members)
    return members


async def reviewed(member, match_id=1, number=1):
    """The message that a review ends up as."""
    await member.press_id(f"review:{match_id}:{number}")
    return member.hand


def attached(club, seen):
    stored = club.env.backend.get_message(club.channel.id, seen.id)
    return [attachment["filename"] for attachment in stored.attachments]
