"""When a monthly season ends."""

from datetime import datetime

from bot.model.daily_calendar import clocks_of


def turn_of_month(after: float, zone: str) -> int:
    """The next midnight that begins a month in a time zone."""
    now = datetime.fromtimestamp(after, clocks_of(zone))
    years, month = divmod(now.month, 12)
    return int(datetime(now.year + years, month + 1, 1, tzinfo=now.tzinfo).timestamp())
