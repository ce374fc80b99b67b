"""This module lists each language's words for times, and translates them for `typed_times`.

A word that is in no list here is refused by name, so no word can be typed and then ignored.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from bot.text.escaping import escaped
from bot.text.locales import ENGLISH, _, spoken
from bot.text.refusals import UserError
from bot.text.time_zones import TypedZone, typed_zone

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class _Language(NamedTuple):
    """This holds one language's words for times.

    Spellings are in lower case without accents, and `|` separates those that mean the same.
    """

    weekdays: str
    months: str
    words: dict[str, str]
    """This maps each meaning to its spellings. The meaning `?` marks an ambiguous word, which is refused."""
    morning: str
    """This is the template for writing a time so that it can only mean the morning."""


# `h` and `h_in_full` may be hours of a wait or of the clock, as in `20h` and `20 heures`, whereas `hours` is
# always a wait. `of_evening` follows an hour, as in "8 in the evening", whereas a number before `evening`
# could be a day of the month. `th` marks a day of the month.
_LANGUAGES = {
    ENGLISH: _Language(
        "mon|monday tue|tues|tuesday wed|weds|wednesday thu|thur|thurs|thursday fri|friday sat|saturday "
        "sun|sunday",
        "jan|january feb|february mar|march apr|april may jun|june jul|july aug|august sep|sept|september "
        "oct|october nov|november dec|december",
        {
            "now": "now|right now",
            "in": "in",
            "later": "from now|later",
            "one": "a|an|one",
            "weeks": "w|wk|wks|week|weeks",
            "days": "d|day|days",
            "h": "h",
            "hours": "hr|hrs|hour|hours",
            "minutes": "m|min|mins|minute|minutes",
            "seconds": "s|sec|secs|second|seconds",
            "30 minutes": "half an hour|half hour|a half hour",
            "half": "and a half",
            "and": "and",
            "today": "today",
            "today evening": "tonight|this evening",
            "today morning": "this morning",
            "today afternoon": "this afternoon",
            "tomorrow": "tomorrow|tmr|tmrw",
            "after_tomorrow": "the day after tomorrow|day after tomorrow",
            "this": "this|this coming",
            "next": "next",
            "next_week": "next week",
            "on": "on|the|on the",
            "of": "of",
            "th": "st|nd|rd|th",
            "at": "at|@",
            "oclock": "o'clock|oclock",
            "am": "am|a.m|a.m.",
            "pm": "pm|p.m|p.m.",
            "noon": "noon|midday|12 noon",
            "midnight": "midnight|12 midnight",
            "morning": "morning",
            "afternoon": "afternoon",
            "evening": "evening",
            "night": "night",
            "of_morning": "in the morning",
            "of_afternoon": "in the afternoon",
            "of_evening": "in the evening",
            "of_night": "at night",
            "utc": "utc|gmt|z",
            "time": "time",
            "t": "t",
            "-": "–|—|−|~|〜",
            ",": "(|)",
        },
        "{clock}am",
    ),
    "ja": _Language(
        " ".join(f"{day}曜|{day}曜日|({day})" for day in "月火水木金土日"),
        "",
        {
            "now": "今|今すぐ|いま",
            "in": "あと",
            "later": "後",
            "weeks": "週間",
            "days later": "日後",
            "hours": "時間",
            "minutes": "分",
            "seconds": "秒",
            "half": "半",
            "today": "今日|本日|きょう",
            "today evening": "今夜|今晩",
            "today morning": "今朝",
            "tomorrow": "明日|あした",
            "after_tomorrow": "明後日|あさって",
            "this": "今週|今週の",
            "next": "次の|今度の",
            "next_week": "来週|来週の",
            "year": "年",
            "month": "月",
            "th": "日",
            "oclock": "時",
            "noon": "正午",
            "morning": "午前|朝",
            "afternoon": "午後",
            "evening": "夕方",
            "night": "夜|深夜",
            ",": "の|に|から|、",
        },
        "午前{clock}",
    ),
    "fr": _Language(
        "lundi|lun mardi mercredi|mer jeudi|jeu vendredi|ven samedi|sam dimanche|dim",
        "janvier|janv fevrier|fevr|fev mars avril|avr mai juin juillet|juil aout septembre octobre novembre "
        "decembre",
        {
            "now": "maintenant|tout de suite",
            "in": "dans",
            "one": "un|une",
            "weeks": "semaine|semaines",
            "days": "j|jour|jours",
            "h_in_full": "heure|heures",
            "minutes": "mn",
            "seconds": "seconde|secondes",
            "30 minutes": "une demi-heure|une demi heure",
            "15 minutes": "un quart d'heure",
            "half": "et demie|et demi",
            "and": "et",
            "today": "aujourd'hui",
            "today evening": "ce soir",
            "today night": "cette nuit",
            "today morning": "ce matin",
            "today afternoon": "cet apres-midi|cet apres midi",
            "tomorrow": "demain",
            "after_tomorrow": "apres-demain|apres demain",
            "this": "ce",
            "next": "prochain",
            "next_week": "la semaine prochaine|de la semaine prochaine",
            "on": "le",
            "th": "er",
            "at": "a|vers",
            "noon": "midi",
            "midnight": "minuit",
            "morning": "matin",
            "afternoon": "apres-midi|apres midi",
            "evening": "soir",
            "of_morning": "du matin",
            "of_afternoon": "de l'apres-midi|de l'apres midi",
            "of_evening": "du soir",
            "time": "heure de",
            "?": "mar",
        },
        "{clock} du matin",
    ),
    "de": _Language(
        "montag|mo dienstag|di mittwoch|mi donnerstag|do freitag|fr samstag|sonnabend|sa sonntag|so",
        "januar februar marz|maerz april mai juni juli august september oktober|okt november dezember|dez",
        {
            "now": "jetzt|sofort",
            "one": "ein|eine|einer|einem",
            "weeks": "woche|wochen",
            "days": "tag|tage|tagen",
            "hours": "std|stunde|stunden",
            "minutes": "minuten",
            "seconds": "sekunde|sekunden",
            "30 minutes": "einer halben stunde|eine halbe stunde",
            "15 minutes": "einer viertelstunde|eine viertelstunde",
            "and": "und",
            "today": "heute",
            "today morning": "heute morgen",
            "tomorrow": "morgen",
            "after_tomorrow": "ubermorgen|uebermorgen",
            "this": "diesen|diesem|dieser",
            "next": "nachsten|nachster|naechsten|kommenden",
            "next_week": "nachste woche|naechste woche",
            "on": "am|den|dem",
            "at": "um|gegen|ab",
            "oclock": "uhr",
            "midnight": "mitternacht",
            "morning": "morgens|fruh|frueh|vormittag|vormittags|am morgen|am vormittag",
            "afternoon": "nachmittag|nachmittags|am nachmittag",
            "evening": "abend|abends|am abend",
            "night": "nacht|nachts",
        },
        "{clock} morgens",
    ),
    "es": _Language(
        "lunes|lun martes miercoles|mie jueves|jue viernes|vie sabado|sab domingo|dom",
        "enero|ene febrero marzo abril|abr mayo junio julio agosto septiembre|setiembre octubre noviembre "
        "diciembre|dic",
        {
            "now": "ahora|ahora mismo|ya",
            "in": "en|dentro de",
            "one": "un|una",
            "weeks": "semana|semanas",
            "days": "dia|dias",
            "h": "hs|hrs",
            "h_in_full": "hora|horas",
            "minutes": "minuto|minutos",
            "seconds": "segundo|segundos",
            "30 minutes": "media hora",
            "half": "y media",
            "and": "y",
            "today": "hoy",
            "today night": "esta noche",
            "today morning": "esta manana",
            "today afternoon": "esta tarde",
            "tomorrow": "manana",
            "after_tomorrow": "pasado manana",
            "this": "este",
            "next": "proximo|que viene",
            "next_week": "la proxima semana|de la proxima semana|la semana que viene",
            "on": "el|el dia",
            "of": "de",
            "at": "a las|a la",
            "noon": "mediodia|al mediodia|a mediodia",
            "midnight": "medianoche|a medianoche",
            "morning": "por la manana",
            "afternoon": "por la tarde",
            "night": "por la noche",
            "of_morning": "de la manana",
            "of_afternoon": "de la tarde",
            "of_night": "de la noche",
            "time": "hora de",
            "?": "mar",
        },
        "{clock} de la mañana",
    ),
    "pt_BR": _Language(
        "segunda|seg terca|ter quarta|qua quinta|qui sexta|sex sabado|sab domingo|dom",
        "janeiro fevereiro|fev marco abril|abr maio junho julho agosto setembro outubro novembro "
        "dezembro|dez",
        {
            "now": "agora|ja",
            "in": "em|daqui a|daqui",
            "one": "um|uma",
            "weeks": "semana|semanas",
            "days": "dias",
            "1 days": "1 dia|um dia",
            "h": "hs|hrs",
            "h_in_full": "hora|horas",
            "minutes": "minuto|minutos",
            "seconds": "segundo|segundos",
            "30 minutes": "meia hora",
            "half": "e meia",
            "and": "e",
            "today": "hoje",
            "today night": "esta noite",
            "tomorrow": "amanha",
            "after_tomorrow": "depois de amanha",
            "mon": "segunda-feira|segunda feira",
            "tue": "terca-feira|terca feira",
            "wed": "quarta-feira|quarta feira",
            "thu": "quinta-feira|quinta feira",
            "fri": "sexta-feira|sexta feira",
            "this": "este|esta|neste|nesta",
            "next": "proximo|proxima|que vem",
            "next_week": "semana que vem|da semana que vem|da proxima semana",
            "on": "no|na|dia|no dia",
            "of": "de",
            "th": "o",
            "at": "a|as",
            "noon": "meio-dia|meio dia|ao meio-dia|ao meio dia",
            "midnight": "meia-noite|meia noite",
            "morning": "de manha",
            "afternoon": "a tarde|de tarde",
            "night": "a noite|de noite",
            "of_morning": "da manha",
            "of_afternoon": "da tarde",
            "of_night": "da noite",
            "time": "horario de|hora de",
        },
        "{clock} da manhã",
    ),
}
_EVERYWHERE = (ENGLISH, "ja")
"""The words of these languages are read whatever the typist speaks."""

_PIECE = re.compile(r"[0-9]+|[a-zß-öø-ɏ]+|.", re.IGNORECASE)
"""This matches one piece of a typed time: a number, a word in Latin letters, or any other character."""
_SIGNS = re.compile(r"[0-9]+|[ :.,/+-]")
_MOST_PIECES = 9
"""No phrase, and no name of a time zone, has more pieces than this."""


class Translation(NamedTuple):
    words: str
    """This is the translated text. Numbers and signs are unchanged, and a zone's name becomes `zone`."""
    zone: TypedZone | None


def translate(typed: str) -> Translation:
    """Put a typed time into the grammar's words. Raises UserError, naming the first word that is unknown."""
    pieces = _PIECE.findall(typed)
    meanings, unknown = _meanings(pieces)
    zone = None
    if unknown is not None:
        start, end, zone = _zone_around(pieces, unknown)
        meanings, unknown = _meanings([*pieces[:start], None, *pieces[end:]])
        if unknown is not None:
            raise unreadable(_word_at([*pieces[:start], " ", *pieces[end:]], unknown))
    return Translation(" ".join("".join(meanings).split()), zone)


def is_continental() -> bool:
    """Return whether the typist's language writes `20h` for a time, and `5.3.` for the fifth of March."""
    return spoken() in _LANGUAGES and spoken() not in _EVERYWHERE


def in_the_morning(clock: str) -> str:
    return _LANGUAGES.get(spoken(), _LANGUAGES[ENGLISH]).morning.format(clock=clock)


def unreadable(typed: str) -> UserError:
    # Translators: give examples in your own language. A test checks that the bot reads them.
    told = _("I cannot read “{typed}” as a time. Try `20m`, `in 2 hours` or `Friday 8pm`.")
    return UserError(told.format(typed=escaped(typed, 50)))


def _plain(piece: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", piece.casefold()))
    return unicodedata.normalize("NFC", bare).replace("’", "'")


def _entries(language: _Language) -> Iterator[tuple[str, str]]:
    yield from zip(WEEKDAYS, language.weekdays.split(), strict=True)
    yield from zip(MONTHS, language.months.split(), strict=False)
    yield from language.words.items()


@cache
def _phrases(language: str) -> dict[tuple[str, ...], str]:
    """Map each phrase, split into pieces, to its meaning. The typist's language wins over the others."""
    return {
        tuple(_PIECE.findall(spelling)): meaning
        for name in (*_EVERYWHERE, language)
        if name in _LANGUAGES
        for meaning, spellings in _entries(_LANGUAGES[name])
        for spelling in spellings.split("|")
    }


def _meanings(pieces: Sequence[str | None]) -> tuple[list[str], int | None]:
    """Translate by the longest phrase at each place, and give the index of the first unknown piece, if any.

    A piece of None stands for a zone's name.
    """
    plain = [_plain(piece) if piece else "" for piece in pieces]
    phrases = _phrases(spoken())
    meanings: list[str] = []
    at = 0
    while at < len(plain):
        ends = range(min(at + _MOST_PIECES, len(plain)), at, -1)
        end = next((end for end in ends if tuple(plain[at:end]) in phrases), at)
        meaning = phrases.get(tuple(plain[at:end]), "?")
        if plain[at] == "am" and at and (plain[at - 1].isdigit() or at == len(plain) - 1):
            meanings.append(" am ")  # The German word `am` is never joined to a number, and never last.
        elif meaning != "?":
            meanings.append(meaning if meaning == "-" else f" {meaning} ")
        elif _SIGNS.fullmatch(plain[at]):
            meanings.append(plain[at])
        elif pieces[at] is None:
            meanings.append(" zone ")
        else:
            return meanings, at
        at = max(end, at + 1)
    return meanings, None


def _zone_around(pieces: list[str], unknown: int) -> tuple[int, int, TypedZone]:
    """Find the longest name of a zone that includes an unknown piece, with its start and its end."""
    for length in range(min(_MOST_PIECES, len(pieces)), 0, -1):
        for start in range(max(0, unknown - length + 1), min(unknown, len(pieces) - length) + 1):
            if zone := typed_zone("".join(pieces[start : start + length])):
                return start, start + length, zone
    word = _word_at(pieces, unknown)
    if re.fullmatch(r"\w+/[\w/]+|[a-z][sd]t|[A-Z]{1,3}T", word):
        told = _("I know no time zone called “{typed}”. Type its main city, such as `London` or `New York`.")
        raise UserError(told.format(typed=escaped(word, 64)))
    raise unreadable(word)


def _word_at(pieces: list[str], at: int) -> str:
    """Return the typed word that begins at this piece.

    A number ends a word too, since Japanese has no spaces.
    """
    found = re.match(r".[^\s0-9,]*", "".join(pieces[at:]))
    return found[0] if found else pieces[at]
