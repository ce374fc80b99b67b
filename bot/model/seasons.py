"""When a monthly season ends."""

from datetime import UTC, datetime


def turn_of_month(after: float) -> int:
    """The next midnight, in UTC, that begins a month."""
    now = datetime.fromtimestamp(after, UTC)
    years, month = divmod(now.month, 12)
    return int(datetime(now.year + years, month + 1, 1, tzinfo=UTC).timestamp())
