"""What a user did as a manager, moderator or organiser, and what moderators did about them."""

from collections.abc import Iterator

from bot.storage.database import Row
from bot.storage.personal_data.items import Item, Sections, json_object, place_text, time_text


def _change(row: Row) -> Item:
    server, at, is_undo, before, after = row
    return {
        "made": time_text(at),
        "server": place_text(server),
        "was_an_undo": bool(is_undo),
        "changed": list(_differences(_settings(before), _settings(after))),
    }


def _settings(stored: bytes) -> Item:
    """A server's settings, with an entry for each rule set. A repair logs the damaged text as it was."""
    settings = json_object(stored)
    settings.pop("next_id", None)
    rule_sets = settings.get("rule_sets")
    if not (isinstance(rule_sets, list) and all(isinstance(s, dict) and "id" in s for s in rule_sets)):
        return settings
    del settings["rule_sets"]
    return settings | {f"rule set {rule_set.pop('id')}": rule_set for rule_set in rule_sets}


def _differences(before: Item, after: Item) -> Iterator[Item]:
    for key in before | after:
        if before.get(key) != after.get(key):
            yield {"setting": key, "from": before.get(key), "to": after.get(key)}


def _act(row: Row) -> Item:
    """It names neither the moderator to the member, nor the member to the moderator."""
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


def _organised(row: Row) -> Item:
    server, tournament, name, format_, progress = row
    return {
        "server": place_text(server),
        "tournament": tournament,
        "name": name,
        "format": format_,
        "progress": progress,
    }


_ACTS = "SELECT guild_id, kind, at, reason, match_id, until, state, tournament_id FROM acts"


def _managed_group(row: Row) -> Item:
    server, at = row
    return {"server": place_text(server), "last_seen": time_text(at)}


SECTIONS: Sections = {
    "groups_that_you_manage": (
        """SELECT visits.guild_id, manager_seen_at FROM people JOIN visits ON manager_id = id
           WHERE user_id = ?""",
        _managed_group,
    ),
    "changes_to_settings": (
        """SELECT people.guild_id, at, is_undo, CAST(before AS BLOB), CAST(after AS BLOB) FROM people
           JOIN changes ON person_id = people.id WHERE user_id = ? ORDER BY changes.id""",
        _change,
    ),
    "moderation_of_you": (
        f"""{_ACTS} WHERE person_id IN (SELECT id FROM people WHERE user_id = ?1)
            OR id IN (SELECT act_id FROM sanctions WHERE user_id = ?1) ORDER BY id""",
        _act,
    ),
    "moderation_by_you": (
        f"{_ACTS} WHERE moderator_id IN (SELECT id FROM people WHERE user_id = ?) ORDER BY id",
        _act,
    ),
    "tournaments_organised": (
        """SELECT people.guild_id, tournaments.id, tournaments.name, format, progress FROM people
           JOIN tournaments ON organiser_id = people.id WHERE user_id = ? ORDER BY tournaments.id""",
        _organised,
    ),
}
