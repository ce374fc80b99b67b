"""Moderation: the log of every use of a power, and the sanctions that are in force."""
