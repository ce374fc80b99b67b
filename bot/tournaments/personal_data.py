"""This module exports, forgets and purges the tournaments that a user has entered or organised."""

import json
from typing import Any

from bot.db.database import Row
from bot.db.personal_data import BY_SERVER, Fact, Item, Section, place_text, time_text


def _entry(row: Row) -> Item:
    server, tournament, name, progress, status, place, points, saved = row
    entrant = json.loads(saved or "{}")
    return {
        "server": place_text(server),
        "tournament": tournament,
        "name": name,
        "progress": progress,
        "status": status,
        "rating_at_sign_up": entrant.get("rating"),
        "place": None if place is None else place + 1,
        "points": points,
    } | _attendance(entrant.get("attendance", {}))


def _attendance(saved: dict[str, Any]) -> Item:
    """Word what is kept of an entrant's attendance, which is nothing once the tournament has begun."""
    if not any(saved.values()):
        return {}
    return {
        "signed_up_or_checked_in_at": time_text(int(saved["seen_at"])) if saved["seen_at"] else None,
        "asked_to_check_in": saved["asked"],
        "checked_in": saved["checked_in"],
        "start_last_told": time_text(int(saved["expects"])) if saved["expects"] else None,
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
                  (SELECT value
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
