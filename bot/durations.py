"""This module names lengths of time, in seconds."""

HOUR = 60 * 60
DAY = 24 * HOUR
WEEK = 7 * DAY
