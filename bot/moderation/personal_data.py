"""This module exports, forgets and purges the moderation acts made by a user or against them."""

from bot.db.database import Row
from bot.db.personal_data import BY_SERVER, THEM, Fact, Item, Section, place_text, time_text

_ACTS = "SELECT guild_id, kind, at, reason, match_id, until, state, tournament_id FROM acts"


def _act(row: Row) -> Item:
    """Format an act for an export, naming neither the moderator nor the member to the other."""
    server, kind, at, reason, match, until, state, tournament = row
    told = {
        "made": time_text(at),
        "server": place_text(server),
        "act": kind,
        "reason": reason,
        "state": state,
    }
    about = {"match": match, "tournament": tournament, "until": until and time_text(until)}
    return told | {key: value for key, value in about.items() if value}


FACTS = (
    # A sanction keeps the user's id, and the reason of a bar or a hiding, for as long as it holds.
    Fact(
        "acts",
        export=[
            Section(
                "moderation_of_you",
                f"""{_ACTS} WHERE person_id IN (SELECT id FROM people WHERE user_id = ?1)
            OR id IN (SELECT act_id FROM sanctions WHERE user_id = ?1) ORDER BY id""",
                _act,
            ),
            Section(
                "moderation_by_you",
                f"{_ACTS} WHERE moderator_id IN (SELECT id FROM people WHERE user_id = ?) ORDER BY id",
                _act,
            ),
        ],
        forget=[
            f"""UPDATE acts SET reason = '' WHERE person_id IN {THEM}
                AND id NOT IN (SELECT act_id FROM sanctioned)""",
            f"UPDATE acts SET moderator_id = NULL WHERE moderator_id IN {THEM}",
        ],
        purge=BY_SERVER,
    ),
)
