"""This package is the Discord side of the bot. It has a package for each feature, and shared code."""

FEATURES = (
    "cogs.table",
    "cogs.house_rules",
    "cogs.servers",
    "cogs.moderation",
    "cogs.boards",
    "cogs.reviews",
    "cogs.tournaments",
    "cogs.daily",
    "cogs.ladder",
    "cogs.people",
    "cogs.help",
    "cogs.self_test",
)
"""Each feature is loaded as a discord.py extension."""
