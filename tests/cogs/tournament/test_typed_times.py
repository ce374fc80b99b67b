from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.text.refusals import UserError
from bot.text.typed_times import ClockTime, read_time

NOW = datetime(2027, 3, 3, 12, 0, tzinfo=UTC).timestamp()  # A Wednesday.
TOKYO = timezone(timedelta(hours=9))


def written(moment, zone=UTC):
    return f"{datetime.fromtimestamp(moment, zone):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("03-03 12:00", ["now", " NOW ", "0m", "今すぐ"]),
        ("03-03 12:20", ["20m", "in 20 minutes", "20 min", "+20m", "20分後", "２０分"]),
        ("03-03 12:30", ["in half an hour", "0.5h"]),
        ("03-03 13:00", ["in an hour", "1 hr from now"]),
        ("03-03 13:30", ["1h30", "1h 30m", "1 hour and 30 minutes", "90m", "1時間半後"]),
        ("03-05 14:00", ["in 2 days, 2 hours", "2d2h", "<t:1804255200:R>", "<t:1804255200>", "1804255200"]),
        ("03-05 11:00", ["2027-03-05T20:00+09:00", "2027-03-05 11:00Z", "2027-03-05T11:00:00.000Z"]),
        ("03-05 11:00", ["Friday 8pm JST", "fri at 20:00 UTC+9", "5 March 6am GMT-5", "Mar 5th 16:30 +0530"]),
        ("03-04 11:00", ["11am utc", "tomorrow 8pm Asia/Tokyo"]),
        ("03-10 09:00", ["Wednesday 09:00 UTC"]),
    ],
)
def test_a_time_is_read_however_it_is_written(expected, spellings):
    assert {typed: written(read_time(typed, NOW)) for typed in spellings} == dict.fromkeys(
        spellings, expected
    )


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("03-04 20:00", ["8pm", "8 p.m.", "20:00", "20時", "tomorrow 8pm", "明日の午後8時", "8pm CST"]),
        ("03-05 20:00", ["Friday 20:00", "8pm on Friday", "金曜20時", "2027-03-05 20:00", "3月5日 20時"]),
        ("03-03 22:30", ["tonight at 10:30", "22.30", "22時半"]),
        ("03-04 12:00", ["noon", "12pm"]),
    ],
)
def test_a_clock_time_waits_for_its_zone(expected, spellings):
    read = {typed: written(read_time(typed, NOW).in_zone(TOKYO, NOW), TOKYO) for typed in spellings}
    assert read == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("20", "minutes, or a time of day"),
        ("Friday 8:30", "`8:30am` or `8:30pm`"),
        ("Friday", "At what time"),
        ("4/5 8pm", "Which number is the month"),
        ("<t:1000000000>", "has passed"),
        ("200 days", "within 90 days"),
        ("25:00", "cannot read"),
        ("30 February 8pm", "cannot read"),
        ("8pm ../../zone", "cannot read"),
        ("whenever", "cannot read “whenever”"),
    ],
)
def test_what_cannot_be_read_is_explained(typed, told):
    with pytest.raises(UserError, match=told):
        read_time(typed, NOW)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0129:-+/. hd時²", "pm", "utc", "fri", "may", "9999", "a/b"]), max_size=9))
def test_nothing_typed_breaks_it(pieces):
    try:
        read = read_time("".join(pieces), NOW)
    except UserError:
        return
    assert isinstance(read, ClockTime) or read >= NOW
