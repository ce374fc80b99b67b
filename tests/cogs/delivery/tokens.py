"""What the tests of tables on tokens share."""

from collections import Counter

MINUTE = 60
HANDS = ["3S 9S", "4S", "5S"]
FOLLOW_UP = "POST", "/webhooks/*"


async def dealt(place, pace=300):
    """Ann leads, and holds the 3 of spades. Turns last five minutes, so that tokens can age."""
    members = await place.lobby("Ann", "Ben", "Cy")
    controls = await members[0].press_table("rules")
    await members[0].press_id(controls.menu("choose_pace")["custom_id"], str(pace))
    place.rng.stack(HANDS)
    await members[0].press_table("deal")
    return members


async def play_for(place, members, minutes):
    """One move every two minutes, each from a hand, so that no press renews the table's message."""
    for _ in range(minutes // 2):
        await place.wait(2 * MINUTE)
        await place.step(members)


def tables(place):
    """The public messages that offer a hand, other than mentions."""
    return [seen for seen in place.public if seen.offers("hand") and seen.colour is not None]


def live(place):
    return place.env.bot.services.registry.in_channel(place.channel.id).table


def shows_the_turn(place):
    (player,) = place.live.view().awaited
    return place.table.awaited == [player.name]


def most_follow_ups(place):
    """The most that were asked of any one token."""
    sent = (each.path for each in place.env.http_requests if each.method == "POST")
    return max(Counter(path for path in sent if path.startswith("/webhooks/")).values())


def fail_next_token(place, method, status, code):
    """Discord refuses these requests through the token of the next press."""
    env = place.env
    emit = env.backend.emit

    def noting(event, payload):
        if event == "INTERACTION_CREATE":
            env.inject_error(method, f"/webhooks/*/{payload['token']}*", status=status, code=code, times=None)
            env.backend.emit = emit
        emit(event, payload)

    env.backend.emit = noting
