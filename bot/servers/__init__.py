"""Servers: their settings and the log of changes to them, their calendar, and places without the bot."""
