"""This module exports, forgets and purges the tournaments that a user has entered or organised."""

from bot.db.database import Row
from bot.db.personal_data import BY_SERVER, Fact, Item, Section, place_text


def _entry(row: Row) -> Item:
    server, tournament, name, progress, status, place, points, seeded_by = row
    return {
        "server": place_text(server),
        "tournament": tournament,
        "name": name,
        "progress": progress,
        "status": status,
        "rating_at_sign_up": seeded_by,
        "place": None if place is None else place + 1,
        "points": points,
    }


def _organised(row: Row) -> Item:
    server, tournament, name, format_, progress = row
    return {
        "server": place_text(server),
        "tournament": tournament,
        "name": name,
        "format": format_,
        "progress": progress,
    }


FACTS = (
    # A forgotten user's places stay, with no name, so that everyone else's results are whole.
    Fact(
        "tournaments",
        export=[
            Section(
                "tournaments_entered",
                """SELECT people.guild_id, tournament_id, tournaments.name, progress, status, place, points,
                  (SELECT json_extract(value, '$.rating')
                   FROM json_each(iif(json_valid(state), state, '{}'), '$.bracket.entrants')
                   WHERE json_extract(value, '$.person_id') = people.id)
           FROM people JOIN entrants ON person_id = people.id
           JOIN tournaments ON tournaments.id = tournament_id WHERE user_id = ? ORDER BY tournament_id""",
                _entry,
            ),
            Section(
                "tournaments_organised",
                """SELECT people.guild_id, tournaments.id, tournaments.name, format, progress FROM people
           JOIN tournaments ON organiser_id = people.id WHERE user_id = ? ORDER BY tournaments.id""",
                _organised,
            ),
        ],
        forget=[],
        purge=BY_SERVER,
    ),
)
