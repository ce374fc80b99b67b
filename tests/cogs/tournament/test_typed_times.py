import re
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.text.locales import speaking
from bot.text.refusals import UserError
from bot.text.typed_times import ClockTime, read_time

NOW = datetime(2027, 3, 3, 12, 0, tzinfo=UTC).timestamp()  # A Wednesday.
TOKYO = timezone(timedelta(hours=9))
FRIDAY = datetime(2026, 3, 6, 9, 0, tzinfo=UTC).timestamp()
PARIS = ZoneInfo("Europe/Paris")


def start(typed, language="en", zone=UTC, now=FRIDAY):
    """The start on the clocks of the server's zone, or the words of the refusal."""
    try:
        with speaking(language):
            read = read_time(typed, now)
            moment = read.in_zone(zone, now) if isinstance(read, ClockTime) else read
    except UserError as refusal:
        return f"Refused: {refusal}"
    return f"{datetime.fromtimestamp(moment, zone):%a %d %H:%M}"


def in_paris(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS).timestamp()


def written(moment, zone=UTC):
    if isinstance(moment, ClockTime):
        assert moment.zone
        moment = moment.in_zone(PARIS, NOW)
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
        ("03-04 20:00", ["8pm", "8 p.m.", "20:00", "20時", "tomorrow 8pm", "明日の午後8時"]),
        ("03-05 20:00", ["Friday 20:00", "8pm on Friday", "金曜20時", "2027-03-05 20:00", "3月5日 20時"]),
        ("03-03 22:30", ["tonight at 10:30", "22.30", "22時半"]),
        ("03-04 12:00", ["noon", "12pm"]),
    ],
)
def test_a_clock_time_waits_for_its_zone(expected, spellings):
    read = {typed: written(read_time(typed, NOW).in_zone(TOKYO, NOW), TOKYO) for typed in spellings}
    assert read == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    "typed",
    [
        *("20", "Friday 8:30", "Friday", "4/5 8pm", "<t:1000000000>", "200 days", "25:00", "30 February 8pm"),
        *("8pm ../../zone", "whenever", "tonight 12pm", "tonight 8am", "tonight at 4", "Saturday night at 1"),
        *("tomorrow at midnight", "20h30", "2000 hrs", "8pm CST", "8pm Europe/Pariss", "1 May 8pm EST"),
        *("8pm Easter", "8pm Paris London", "in 2 hours EST", "8pm Paris UTC+3"),
    ],
)
def test_what_cannot_be_read_is_explained(typed, snapshot):
    assert start(typed).startswith("Refused")
    assert start(typed) == snapshot


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0129:-+/. hd時²", "pm", "utc", "fri", "may", "9999", "a/b"]), max_size=9))
def test_nothing_typed_breaks_it(pieces):
    try:
        read = read_time("".join(pieces), NOW)
    except UserError:
        return
    assert isinstance(read, ClockTime) or read >= NOW


@pytest.mark.parametrize(
    "typed", ["in 2 hours", "Friday 8pm", "5 March 20:00 UTC+1", "tomorrow 8pm New York"]
)
@pytest.mark.parametrize("extra", ["roughly", "7", "9pm", "Tokyo", "next", "March", "-3"])
def test_no_added_word_is_ignored(typed, extra):
    words, plain = typed.split(), start(typed, now=NOW)
    longer = [" ".join([*words[:at], extra, *words[at:]]) for at in range(len(words) + 1)]
    assert [text for text in longer if start(text, now=NOW) == plain] == []


@pytest.mark.parametrize(
    ("language", "expected", "spellings"),
    [
        ("fr", "03-03 13:30", "dans 1h30|dans 1 heure 30|90 min|dans une heure et 30 minutes|dans 1,5 h"),
        ("fr", "03-03 20:00", "20h|à 20 h|ce soir à 8h|8h du soir|20:00|aujourd’hui 20h00|dans 8h|8pm"),
        ("fr", "03-05 20:30", "vendredi 20h30|vendredi soir 8h30|le 5 mars à 20h30|Friday 8:30pm"),
        ("fr", "03-09 12:00", "mardi midi|dans 6 jours|2027-03-09T12:00Z"),
        ("de", "03-03 14:00", "in 2 Stunden|in 2h|in 120 Minuten|14 Uhr|um 14|14h|heute 14.00 Uhr"),
        ("de", "03-04 08:00", "morgen früh um 8|morgen 08:00|Donnerstag 8 Uhr morgens"),
        ("de", "03-05 20:00", "Freitag 20 Uhr|am 5. März um 20 Uhr|5.3. 20:00|05.03.2027 20:00"),
        ("es", "03-03 12:30", "en media hora|dentro de 30 minutos|30m"),
        ("es", "03-04 09:00", "mañana a las 9 de la mañana|jueves 09:00|4 de marzo a las 9am"),
        ("es", "03-09 20:00", "el martes a las 20|martes 20:00|martes a las 8 de la tarde|martes 20 h"),
        ("pt_BR", "03-03 14:00", "em 2 horas|daqui a 2h|às 14h|hoje 14h|2 da tarde"),
        ("pt_BR", "03-05 20:30", "sexta 20h30|sexta-feira às 20:30|5 de março às 8h30 da noite"),
        ("pt_BR", "03-04 11:00", "amanhã 8 da manhã America/Sao_Paulo|amanhã às 11h da manhã"),
    ],
)
def test_a_time_is_read_in_the_typists_language(language, expected, spellings):
    def moment(typed):
        with speaking(language):
            read = read_time(typed, NOW)
        return written(read.in_zone(UTC, NOW) if isinstance(read, ClockTime) else read)

    assert {typed: moment(typed) for typed in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), expected
    )


@pytest.mark.parametrize(
    ("language", "typed", "offered"),
    [
        ("fr", "2h", "`120m`"),
        ("pt_BR", "20 horas", "`20:00`"),
        ("de", "8 Uhr", "`20:00`"),
        ("pt_BR", "20h30min", "`20:30`"),
        ("fr", "samedi 10h", "`10:00 du matin` ou `22:00`"),
    ],
)
def test_a_time_with_two_meanings_in_the_typists_language_is_asked_about(language, typed, offered):
    with speaking(language), pytest.raises(UserError, match=offered):
        read_time(typed, NOW)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en", "next Friday 8pm"),
        ("en", "Friday next week at 8pm"),
        ("fr", "vendredi prochain 20h"),
        ("de", "nächsten Freitag 20 Uhr"),
        ("es", "el próximo viernes 20:00"),
        ("pt_BR", "próxima sexta 20h"),
        ("ja", "来週の金曜20時"),
    ],
)
def test_next_friday_is_not_today(language, typed):
    assert start(typed, language) == "Fri 13 20:00"


def test_a_next_day_that_could_be_in_either_week_is_asked_about():
    assert start("next Tuesday 8pm") == "Tue 10 20:00"
    assert re.fullmatch("Refused.*2026-03-08 20:00.*2026-03-15 20:00.*", start("next Sunday 8pm"))
    assert start("next Friday 8pm", zone=ZoneInfo("Pacific/Honolulu")).startswith(
        "Refused"
    )  # It is Thursday there.


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "tonight at 12", "Sat 07 00:00"),
        ("en", "tonight at 12:30", "Sat 07 00:30"),
        ("en", "tonight 4am", "Sat 07 04:00"),
        ("en", "midnight", "Sat 07 00:00"),
        ("fr", "ce soir à 1h", "Sat 07 01:00"),
        ("de", "heute Abend um 12", "Sat 07 00:00"),
        ("es", "esta noche a las 12", "Sat 07 00:00"),
        ("es", "12 de la noche", "Sat 07 00:00"),
        ("pt_BR", "hoje à noite às 12", "Sat 07 00:00"),
        ("ja", "今夜12時", "Sat 07 00:00"),
    ],
)
def test_tonight_is_never_midday(language, typed, meant):
    assert meant in start(typed, language)


def test_today_and_tonight_are_those_of_the_zone():
    late = in_paris("2026-03-07T00:30")  # It is still Friday in UTC.
    read = [start(typed, zone=PARIS, now=late) for typed in ("today 8pm", "tonight at 1", "tomorrow 8pm")]
    assert read == ["Sat 07 20:00", "Sat 07 01:00", "Sun 08 20:00"]


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        *(("en", typed) for typed in ("19:00-21:00", "09:00 -11:00", "8pm-10", "Friday 6-10pm", "8 – 10pm")),
        *(("en", typed) for typed in ("Friday 6 - 10pm", "18:00 UTC - 20:00", "2026-03-07 08:00-10:00")),
        ("fr", "18-22h"),
        ("de", "Samstag 18-20 Uhr"),
        ("ja", "20時〜22時"),
    ],
)
def test_range_is_not_an_offset(language, typed):
    assert start(typed, language).startswith("Refused")


@pytest.mark.parametrize(
    ("language", "typed", "zone", "meant"),
    [
        ("en", "8pm europe/paris", "Europe/Paris", "Fri 06 19:00"),
        ("en", "8pm America/new_york", "America/New_York", "Sat 07 01:00"),
        ("en", "8pm new york time", "America/New_York", "Sat 07 01:00"),
        ("en", "8pm EST", "America/New_York", "Sat 07 01:00"),
        ("en", "8pm (utc)", "UTC", "Fri 06 20:00"),
        ("de", "20 Uhr CET", "Europe/Paris", "Fri 06 19:00"),
        ("fr", "20h heure de Londres", "Europe/London", "Fri 06 20:00"),
        ("es", "20:00 en La Paz", "America/La_Paz", "Sat 07 00:00"),
        ("pt_BR", "20h horário de Brasília", "America/Sao_Paulo", "Fri 06 23:00"),
        ("ja", "日本時間20時", "Asia/Tokyo", "Fri 06 11:00"),
    ],
)
def test_named_zone_is_not_dropped(language, typed, zone, meant):
    with speaking(language):
        assert read_time(typed, FRIDAY).zone == zone
    assert start(typed, language) == meant


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("fr", "samedi 14"),
        ("es", "sábado 14"),
        ("es", "sábado 7 por la tarde"),
        ("es", "17-3"),
        ("de", "Samstag 14.03"),
        ("de", "übermorgen"),
        ("en", "Friday 13"),
        ("en", "Friday 14 March 8pm"),
        ("ja", "14日"),
    ],
)
def test_day_of_month_is_not_an_hour(language, typed):
    assert start(typed, language).startswith("Refused")


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en", "on the 14th at 8pm"),
        ("fr", "samedi 14 à 20h"),
        ("de", "am 14.03 um 20 Uhr"),
        ("de", "20 Uhr 14. März"),
        ("pt_BR", "dia 14 às 20h"),
        ("ja", "3月14日(土) 20時〜"),
    ],
)
def test_a_day_of_the_month_is_read_with_its_time(language, typed):
    assert start(typed, language) == "Sat 14 20:00"


def test_at_20h_is_a_time_of_day():
    read = [start(typed) for typed in ("at 20h", "at 20h30", "tomorrow 20h", "in 20h")]
    assert read == ["Fri 06 20:00", "Fri 06 20:30", "Sat 07 20:00", "Sat 07 05:00"]


def test_a_time_that_a_clock_change_skips_or_repeats_is_refused(snapshot):
    spring, autumn = in_paris("2026-03-28T12:00"), in_paris("2026-10-24T12:00")
    refused = [start("Sunday 02:30", zone=PARIS, now=spring), start("02:30 Paris", now=autumn)]
    assert all(re.match("Refused.*02:30", told) for told in refused)
    assert refused == snapshot
    assert start("tomorrow 8pm", zone=PARIS, now=spring) == "Sun 29 20:00"
    assert start("02:30", zone=PARIS, now=in_paris("2026-03-29T12:00")) == "Mon 30 02:30"


def test_a_long_text_is_refused_before_it_is_read():
    assert start("8pm".ljust(100)) == "Fri 06 20:00"
    assert re.match("Refused.*100", start("8pm".ljust(101)))
    assert re.match("Refused.*100", start("9" * 6000))
