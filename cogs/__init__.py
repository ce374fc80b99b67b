"""Discord: one package a feature, over the core, the table's screens and delivery."""

FEATURES = (
    "cogs.table",
    "cogs.house_rules",
    "cogs.servers",
    "cogs.moderation",
    "cogs.boards",
    "cogs.reviews",
    "cogs.tournaments",
    "cogs.daily",
    "cogs.people",
    "cogs.help",
)
"""Each is a discord.py extension."""
