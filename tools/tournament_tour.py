"""This tour takes the screenshots of a tournament, for `tools.screenshots`."""

from simcord.backend.models import Message
from simcord.components import walk_components

from tools.reading import has_words
from tools.studio import Studio, labels, says


def _has(message: Message, words: str) -> bool:
    return has_words(message.content or "", words) or says(message, words) or words in labels(message)


def _showing(studio: Studio, words: str) -> Message:
    """Return the newest public message that has these words, in its text or on a button."""
    stored = studio.demo.env.backend.messages[studio.demo.channel.id]
    public = (stored[key] for key in sorted(stored, reverse=True) if not stored[key].is_ephemeral)
    return next(message for message in public if _has(message, words))


async def _organise(studio: Studio, *presses: str) -> Message:
    await studio.press("Organise", _showing(studio, "Organise"))
    for label in presses:
        await studio.press(label, studio.hand)
    return studio.hand


async def _end_stage(studio: Studio) -> None:
    """End the stage early. Everyone opens their hand first, since a player who never does scores nothing."""
    stored = (m for channel in studio.demo.env.backend.messages.values() for m in channel.values())
    calls = sorted((m for m in stored if _has(m, "being dealt")), key=lambda m: -m.id)
    for who, human in enumerate(studio.demo.humans):
        call = next(m for m in calls if f"<@{human.id}>" in f"{m.content} {m.components}")
        await studio.press("My hand", call, who)
    await _organise(studio, "End the stage", "End the stage")
    await studio.submit("The hall closes at ten")


async def _check_in(studio: Studio) -> None:
    """Move one week of a series, wait for its reminder, and have everyone check in."""
    await studio.shoot("tournament-weekly-plan", await _organise(studio, "Repeat weekly: Off"))
    await studio.shoot("tournament-skip-week", await studio.press("Skip this week", studio.hand))
    await _organise(studio, "Move this week")
    await studio.submit("in 50 minutes")
    await studio.wait(34 * 60)
    await studio.shoot("tournament-moved", _showing(studio, "has moved"))
    await studio.wait(2 * 60)
    reminder = _showing(studio, "to keep your seat")
    await studio.press("Check in", reminder)
    await studio.shoot("tournament-check-in", _showing(studio, "Organise"), reminder, studio.hand)
    await studio.shoot("tournament-short-notice", await _organise(studio, "Begin"))
    await _organise(studio, "Repeat weekly: On")
    for who in range(1, len(studio.demo.humans)):
        await studio.press("Check in", reminder, who)


def _champion(studio: Studio) -> int:
    told = _showing(studio, "wins **").content or ""
    return next(who for who, human in enumerate(studio.demo.humans) if f"<@{human.id}>" in told)


async def tour_of_a_tournament(studio: Studio) -> None:
    def live() -> Message:
        return _showing(studio, "Organise")

    await studio.slash("tournament", name="Friday Cup", rules="daifugo", starts="Friday 8pm")
    await studio.shoot("tournament-zone", studio.hand)
    await studio.pick("Choose a city", "Paris")
    await studio.shoot("tournament-league-plan", await studio.pick("Format", "League"))
    await studio.shoot("tournament-plan", await studio.pick("Format", "Game night"))
    await studio.shoot("tournament-empty", live())
    for who in reversed(range(len(studio.demo.humans))):
        await studio.press("Sign up", live(), who)
    await studio.shoot("tournament-sign-up", live(), studio.hand)
    await studio.shoot("tournament-rules", await studio.press("Rules", live()))
    await studio.shoot("tournament-list", await studio.slash("tournament"))

    await studio.shoot("tournament-begin-early", await studio.press("Begin", live()))
    await _check_in(studio)

    # Threads are made to fail, so that the tables are played in the one channel that the pictures show.
    studio.demo.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await studio.press("Begin", live())
    await studio.shoot("tournament-controls", await studio.press("Begin now", studio.hand))
    await studio.shoot("tournament-dealt", live(), _showing(studio, "being dealt"))
    await studio.shoot("tournament-my-table", await studio.press("My table", live()))
    await studio.shoot("tournament-withdraw", await studio.press("Withdraw", studio.hand))
    await _organise(studio, "Replay a table")
    await studio.shoot("tournament-replay", await studio.pick("Table", "Table 1"))
    await _end_stage(studio)
    await studio.shoot("tournament-table-points", _showing(studio, "Tournament points"))
    await studio.shoot("tournament-break", await studio.press("My table", live()))

    await studio.shoot("tournament-disqualify", await _pick_member(studio, 3))
    await studio.press("Disqualify", studio.hand)
    await studio.submit("Played from two accounts")
    await studio.shoot("tournament-rulings", await studio.press("Rulings", live()))
    await _organise(studio, "Skip the break")
    await studio.shoot("tournament-stage", live())
    await studio.shoot("tournament-standings", await studio.press("Standings", live()))
    await studio.shoot("tournament-tables", await studio.press("Tables", studio.hand))
    await _end_stage(studio)
    await _organise(studio, "Skip the break")
    await _end_stage(studio)
    await studio.shoot("tournament-podium", live(), _showing(studio, "wins **"))
    await studio.shoot("tournament-final-standings", await studio.press("Standings", live()))
    await _pick_member(studio, _champion(studio))
    await studio.press("Disqualify", studio.hand)
    await studio.submit("Was told what to play")
    await studio.shoot("tournament-new-champion", _showing(studio, "now wins"))
    await studio.shoot("tournaments-past", await studio.press("Tournaments", await studio.slash("history")))
    await studio.slash("start", computers=1)
    await studio.press("Join", studio.table, who=1)
    await studio.press("Deal", studio.table)
    await studio.shoot("moderator-stop", await studio.slash("stop"))
    await studio.press("Stop it", studio.hand)
    await studio.shoot("moderator-stopped", studio.table)
    await _league_notices(studio)


async def _league_notices(studio: Studio) -> None:
    """Let most of a league's stage pass with nobody ready, and then call it off."""
    await studio.slash("tournament", name="Winter League", format="league")
    await studio.pick("How tables play", "When all are ready")
    await studio.pick("Length of a stage", "1 day a stage")
    for who in range(3):
        await studio.press("Sign up", _showing(studio, "Organise"), who)
    studio.demo.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await studio.press("Begin", _showing(studio, "Organise"))
    await studio.wait(18 * 60 * 60 + 60)
    reminder = _showing(studio, "Your table in")
    await _organise(studio, "Call it off", "Call it off")
    await studio.shoot("tournament-league-notices", reminder, _showing(studio, "will not go ahead"))


async def _pick_member(studio: Studio, who: int) -> Message:
    (menu,) = (
        part for part in walk_components((await _organise(studio)).components) if "placeholder" in part
    )
    return await studio.select([studio.demo.humans[who]], menu["custom_id"])
