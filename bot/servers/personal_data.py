"""This module exports, forgets and purges what is stored of a server's or a group's manager."""

from collections.abc import Iterator

from bot.db.database import Row
from bot.db.personal_data import (
    BY_SERVER,
    THEM,
    Fact,
    Item,
    Section,
    about_nobody,
    json_object,
    place_text,
    time_text,
)


def _settings(stored: bytes) -> Item:
    """Parse stored settings for an export, with one entry for each rule set. The text may be damaged."""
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


def _change(row: Row) -> Item:
    server, at, is_undo, before, after = row
    return {
        "made": time_text(at),
        "server": place_text(server),
        "was_an_undo": bool(is_undo),
        "changed": list(_differences(_settings(before), _settings(after))),
    }


def _managed_group(row: Row) -> Item:
    server, at = row
    return {"server": place_text(server), "last_seen": time_text(at)}


FACTS = (
    Fact(
        "changes",
        export=[
            Section(
                "changes_to_settings",
                """SELECT people.guild_id, at, is_undo, CAST(before AS BLOB), CAST(after AS BLOB) FROM people
           JOIN changes ON person_id = people.id WHERE user_id = ? ORDER BY changes.id""",
                _change,
            )
        ],
        forget=[f"UPDATE changes SET person_id = NULL WHERE person_id IN {THEM}"],
        purge=BY_SERVER,
    ),
    Fact(
        "visits",
        export=[
            Section(
                "groups_that_you_manage",
                """SELECT visits.guild_id, manager_seen_at FROM people JOIN visits ON manager_id = id
           WHERE user_id = ?""",
                _managed_group,
            )
        ],
        forget=[f"UPDATE visits SET manager_id = NULL, manager_seen_at = 0 WHERE manager_id IN {THEM}"],
        purge=BY_SERVER,
    ),
    *about_nobody("servers", "departures"),
)
