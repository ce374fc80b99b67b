"""A tour reaches some screens as a member would.

To add a screen, reach it in one of `TOURS` and `shoot` it.
"""

from simcord.backend.models import Message

from cogs.help.lessons import LESSONS
from cogs.table_screens.card_codes import move_code
from engine.moves import parse_move
from tools.activity_tour import tour_of_activity
from tools.daily_tour import tour_of_the_daily_deal
from tools.drill_tour import tour_of_the_drill
from tools.group_tour import tour_of_a_group
from tools.ladder_tour import tour_of_the_ladder
from tools.practice_tour import tour_of_practice
from tools.review_tour import tour_of_a_review
from tools.studio import NAMES, Studio, buttons, labels, reach_a_choice, says, seat_everyone
from tools.teasing_tour import tour_of_teasing
from tools.tournament_tour import tour_of_a_tournament


async def tour(studio: Studio) -> None:
    """Take a screenshot of each screen of a match, in the order in which its players meet them."""
    await seat_everyone(studio)
    await studio.shoot("lobby", studio.table, studio.hand)
    await studio.shoot("host-rules", await studio.press("Rules", studio.table))
    await studio.press("Deal", studio.table)
    await studio.shoot("table-dealt", studio.table)
    await studio.play_until(lambda: says(studio.hand, "Pile:"))
    await studio.shoot("hand-waiting", studio.hand)
    await reach_a_choice(studio)
    await studio.shoot("table", studio.table)
    await studio.shoot("hand-on-turn", studio.hand)
    picker = await studio.press("Choose cards", studio.hand)
    await studio.shoot("choose-cards", await studio.press(labels(picker)[-2], picker))
    await studio.shoot("refusal", await studio.slash("play", cards=labels(studio.hand)[0]))
    await studio.slash("hand")
    await studio.play_until(lambda: says(studio.hand, "You lead"))
    await studio.shoot("hand-leading", studio.hand)
    await studio.play_until(lambda: "Next round" in labels(studio.table))
    await studio.shoot("round-result", studio.table)
    await studio.play_until(lambda: says(studio.hand, "🔁"))
    await studio.shoot("exchange", studio.table, studio.hand)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await studio.shoot("winner", studio.table)
    for command in ("rules", "help", "decrees", "settings"):
        await studio.shoot(command, await studio.slash(command))
    await seat_everyone(studio, "tycoon", rounds=10)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: says(studio.hand, "Give"))
    await studio.shoot("exchange-choice", studio.hand)


async def tour_of_the_house(studio: Studio) -> None:
    await studio.shoot("server", await studio.slash("server"))
    await studio.shoot("channels", await studio.press("Channels", studio.hand))
    await studio.shoot("roles", await studio.press("Roles", await studio.slash("server")))
    await studio.shoot("monthly", await studio.press("Seasons", await studio.slash("server")))
    await studio.press("Edit", await studio.slash("decrees"))
    await studio.pick("Start from a preset", "Party, with no score")
    await studio.press("Off", await studio.pick("Change options", "Locks"))
    await studio.shoot("editor-advanced", await studio.press("Advanced", studio.hand))
    await studio.shoot("editor-page", await studio.pick("Another page", "Cards"))
    await studio.shoot("editor-option", await studio.press("Change", studio.hand))
    await studio.shoot(
        "editor-order", await studio.press("A", await studio.press("Your own order", studio.hand))
    )
    await studio.shoot("editor", await studio.press("Edit", await studio.slash("decrees")))
    await studio.shoot("editor-more", await studio.press("More", studio.hand))
    await studio.shoot("rights", await studio.press("Decree rights", studio.hand))
    await studio.shoot(
        "changes", await studio.press("Changes and undo", await studio.press("Back", studio.hand))
    )
    await studio.shoot("reset", await studio.press("Reset", studio.hand))
    await studio.shoot("house-rights", await studio.press("Rights", await studio.slash("decrees")))
    await studio.slash("start", computers=1)
    await studio.press("Join", studio.table, who=1)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Decree" in labels(studio.hand))
    await studio.press("Decree", studio.hand)
    await studio.shoot("decree", await studio.pick("Ready decrees", "One-eyed jacks beat all"))
    await studio.press("Done", studio.hand)
    await studio.play_until(lambda: says(studio.table, "decreed") and says(studio.hand, "Beat"))
    await studio.shoot("decreed-party", studio.table, studio.hand)


async def tour_of_the_workshop(studio: Studio) -> None:
    await studio.slash("start", computers=1, rounds=0)
    await studio.press("Join", studio.table, who=1)
    await studio.press("Rules", studio.table)
    await studio.shoot("which-game", await studio.pick("Level", "Level: easy"))
    await studio.shoot("power-cards", await studio.press("Add a power", studio.hand))
    await studio.pick("Or take a well-known power", "Ambulance")
    await studio.shoot("power-count", await studio.press("9", await studio.press("Add another", studio.hand)))
    await studio.shoot("power-effect", await studio.press("A pair of 9s", studio.hand))
    await studio.shoot("power", await studio.pick("What happens?", "⏭️ Skip players"))
    await studio.shoot("powers", await studio.press("All powers", studio.hand))
    await studio.shoot("lobby-warning", studio.table)
    await studio.shoot("rules-with-powers", await studio.slash("rules"))
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Decree" in labels(studio.hand))
    await studio.press("Add a power", await studio.press("Decree", studio.hand))
    await studio.pick("Or take a well-known power", "Sandstorm")
    await studio.shoot("decree-power", await studio.press("Done", studio.hand))
    await studio.press("Done", studio.hand)
    await studio.play_until(lambda: "Next round" in labels(studio.table))
    await studio.shoot("power-decreed", studio.table)
    await studio.play_until(lambda: says(studio.table, "decreed"))
    await studio.shoot("power-in-force", studio.table)


async def tour_of_the_boards(studio: Studio) -> None:
    await studio.shoot("leaderboard-empty", await studio.slash("leaderboard"))
    await seat_everyone(studio)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await studio.shoot("podium", studio.table)
    await studio.shoot("podium-scores", await studio.press("Scores", studio.table))
    for command in ("leaderboard", "stats", "history"):
        await studio.shoot(command, await studio.slash(command))
    await studio.shoot("replay", await studio.press("▶", await studio.press("Replay", studio.hand)))
    await studio.shoot("download", await studio.press("Download", studio.hand))
    await studio.shoot("stats-details", await studio.press("Details", await studio.slash("stats")))
    await studio.shoot("achievements", await studio.press("Achievements", await studio.slash("stats")))
    await studio.shoot("privacy", await studio.slash("privacy"))
    await studio.shoot("forget", await studio.press("Forget me", studio.hand))
    await studio.press("Seasons", await studio.slash("server"))
    await studio.shoot("season", await studio.press("End season 1…", studio.hand))
    await studio.press("End the season", studio.hand)
    await studio.shoot("season-podium", studio.table)


async def tour_of_moderating(studio: Studio) -> None:
    async def explain(label: str, reason: str) -> Message:
        await studio.press(label, studio.hand)
        return await studio.submit(reason)

    await seat_everyone(studio, rounds=1)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await seat_everyone(studio)
    await studio.shoot("moderate", await studio.slash("moderate"))
    await studio.shoot("moderate-table", await studio.press("Moderate", studio.hand))
    await studio.shoot("moderate-member", await studio.pick("Bar or hide a player", NAMES[1]))
    await explain("Remove", "Holding up the table")
    await studio.shoot("void", await studio.press("Void a match", await studio.slash("moderate")))
    await studio.shoot("moderation-log", await explain("Void", "Two accounts, one player"))
    await studio.shoot("history-voided", await studio.slash("history"))


async def tour_of_the_tutorial(studio: Studio) -> None:
    await studio.press("Tutorial (2 minutes)", await studio.slash("help"))
    for number, lesson in enumerate(LESSONS):
        await studio.shoot(f"lesson-{number + 1}", studio.hand)
        code = move_code(parse_move(lesson.wanted[2:]))
        (label,) = (
            button["label"] for button in buttons(studio.hand) if button["custom_id"].endswith(f":{code}")
        )
        if "Learn Daifugo too" in labels(await studio.press(label, studio.hand)):
            await studio.shoot("chapter-end", studio.hand)
            await studio.press("Learn Daifugo too", studio.hand)
    await studio.shoot("tutorial-end", studio.hand)


async def tour_of_sizes(studio: Studio) -> None:
    """Take screenshots of three whole matches: one person with computers, four people, and nine."""
    for name, people, computers in (("solo", 1, 3), ("four", 4, 0), ("nine", 9, 0)):
        await studio.slash(
            "start", rules="president" if people > 6 else "daifugo", rounds=2, computers=computers
        )
        for who in range(1, people):
            await studio.press("Join", studio.table, who)
        await studio.shoot(f"{name}-lobby", studio.table)
        await studio.press("Deal", studio.table)
        await studio.play_until(lambda: "Hint" in labels(studio.hand) and says(studio.hand, "Beat"), people)
        await studio.shoot(f"{name}-turn", studio.table, await studio.press("Hint", studio.hand))
        await studio.play_until(lambda: "Next round" in labels(studio.table), people)
        await studio.shoot(f"{name}-result", studio.table)
        await studio.play_until(lambda: "Rematch" in labels(studio.table), people)
        await studio.shoot(f"{name}-podium", studio.table)


async def tour_of_finding_players(studio: Studio) -> None:
    """Take a screenshot of a lobby that is short of people, and of each way to find them."""
    await studio.slash("start")
    await studio.press("Ping me next time", studio.table, who=1)
    await studio.shoot("short-lobby", studio.table, await studio.press("Ping me next time", studio.table))
    await studio.slash("stop")
    await studio.slash("start", rounds=3)
    await studio.shoot("host-told-of-pings", studio.hand)
    await studio.shoot("invite", await studio.press("Invite", studio.table))
    await studio.select(studio.demo.humans[:3])
    await studio.wait()
    await studio.shoot("invited", studio.hand, studio.newest)
    await studio.press("Join", studio.table, who=1)
    await studio.shoot("host-with-a-friend", await studio.press("Rules", studio.table))
    await studio.slash("start", thread=True)
    await studio.shoot("table-in-a-thread", studio.hand)


TOURS = {
    "sizes": tour_of_sizes,
    "match": tour,
    "finding": tour_of_finding_players,
    "teasing": tour_of_teasing,
    "practice": tour_of_practice,
    "group": tour_of_a_group,
    "tutorial": tour_of_the_tutorial,
    "house": tour_of_the_house,
    "workshop": tour_of_the_workshop,
    "boards": tour_of_the_boards,
    "activity": tour_of_activity,
    "review": tour_of_a_review,
    "drill": tour_of_the_drill,
    "moderating": tour_of_moderating,
    "daily": tour_of_the_daily_deal,
    "ladder": tour_of_the_ladder,
    "tournament": tour_of_a_tournament,
}
