"""Discord: one package a feature, over the core, the table's screens and delivery."""

FEATURES = (
    "cogs.lobby",
    "cogs.play",
    "cogs.house_rules",
    "cogs.server",
    "cogs.moderation",
    "cogs.leaderboard",
    "cogs.history",
    "cogs.coach",
    "cogs.tournament",
    "cogs.daily",
    "cogs.account",
    "cogs.help",
)
"""Each is a discord.py extension."""
