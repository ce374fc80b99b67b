"""Discord: one cog a topic, the screens that they draw, and their delivery."""
