"""Everything stored about one user, in words that they can read. It holds nobody else's cards."""

import asyncio
import json
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any, TypeAlias

from bot.model.boards import ALL_TIME
from bot.storage.database import Database, Row
from engine.rules.powers import POWERS

Item: TypeAlias = dict[str, Any]
PersonalData: TypeAlias = dict[str, list[Item]]

_DECREES = ("decree", "next_decree", "last_decree")


async def personal_data(database: Database, user_id: int) -> PersonalData:
    rows = {name: await database.read(sql, user_id) for name, (sql, _) in _SECTIONS.items()}
    # Years of rounds take long enough to hold up a table.
    return await asyncio.to_thread(
        lambda: {name: [told(row) for row in rows[name]] for name, (_, told) in _SECTIONS.items()}
    )


def _time(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} UTC"


def _season(season: int) -> int | str:
    return "all time" if season == ALL_TIME else season


def _object(stored: str | None) -> Item:
    """A damaged row must not keep the rest from its owner."""
    try:
        found = json.loads(stored or "{}")
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}


def _person(row: Row) -> Item:
    server, user, name, career = row
    return {"name": name, "discord_id": str(user), "server": str(server), "stats": _object(career)}


def _preferences(row: Row) -> Item:
    return dict(zip(("automatic_passing", "mentions", "text_cards"), map(bool, row), strict=True))


def _direct_messages(row: Row) -> Item:
    language, refused = row
    return {"language": language, "refused_by_discord": bool(refused)}


def _prize_role(row: Row) -> Item:
    server, prize, role, at, state = row
    return {"server": str(server), "prize": prize, "role": str(role), "won": _time(at), "state": state}


def _table_ping(row: Row) -> Item:
    server, channel, at = row
    return {"server": str(server), "channel": str(channel), "last_pinged": _time(at) if at else None}


def _pinged_table(row: Row) -> Item:
    server, match, at = row
    return {"server": str(server), "match": match, "pinged": _time(at)}


def _score(row: Row) -> Item:
    server, season, board, score, rounds = row
    return {
        "server": str(server),
        "season": _season(season),
        "board": board,
        "score": score,
        "rounds": rounds,
    }


def _skill(row: Row) -> Item:
    server, season, mu, sigma = row
    return {"server": str(server), "season": _season(season), "skill": mu, "uncertainty": sigma}


def _rating(row: Row) -> Item:
    server, match, number, rating, change = row
    return {"server": str(server), "match": match, "round": number, "rating": rating, "change": change}


def _cards(record: Item, seat: int, sources: list[str], *, finished: bool) -> Item:
    """One seat's part of a record. What a computer gave or discarded for it is secret until the end."""
    moves = []
    for index, written in enumerate(record.get("moves", [])):
        mover, _, move = written.partition(" ")
        source = sources[index] if index < len(sources) else "player"
        if mover == str(seat):
            if source == "computer" and not finished and move.startswith(("give", "discard")):
                move = move.partition(" ")[0]
            moves.append(move if source == "player" else f"{move} ({source})")
    return {"cards_dealt": "".join(record.get("hands", [])[seat : seat + 1]), "moves": moves}


def _round(row: Row) -> Item:
    server, channel, match, number, at, season, seat, place, points, total, absent, removed, feats, stored = (
        row
    )
    record = _object(stored)
    return {
        "finished": _time(at),
        "server": str(server),
        "channel": str(channel),
        "season": season,
        "match": match,
        "round": number,
        "seat": seat + 1,
        "place": place + 1,
        "players": len(record.get("hands", [])),
        "points": points,
        "total": total,
        "absent": bool(absent),
        "removed": bool(removed),
        "feats": feats.split(),
        **_cards(record, seat, record.get("sources", []), finished=True),
    }


def _practice_table(row: Row) -> Item:
    server, match, policy, tag, at = row
    told = {"server": str(server), "match": match, "kind": policy, "last_used": _time(int(at))}
    return told | ({"deals": tag} if tag else {})


def _practice_round(row: Row) -> Item:
    server, match, number, at, seat, place, stored = row
    record = _object(stored)
    return {
        "finished": _time(at),
        "server": str(server),
        "match": match,
        "round": number,
        "seat": seat + 1,
        "place": place + 1,
        "players": len(record.get("hands", [])),
        **_cards(record, seat, record.get("sources", []), finished=True),
    }


def _review(row: Row) -> Item:
    server, match, number, stored = row
    moves = _object(stored).get("review", {}).get("verdicts", [])
    return {"server": str(server), "match": match, "round": number, "moves": moves}


def _accuracy(row: Row) -> Item:
    server, match, number, at, percent, choices = row
    told = {"finished": _time(at), "server": str(server), "match": match, "round": number}
    return told | {"percent": percent, "choices": choices}


def _daily_entry(row: Row) -> Item:
    server, day, places, points, ended_at, finished = row
    return {
        "server": str(server),
        "day": date.fromordinal(day).isoformat(),
        "ended": _time(ended_at) if ended_at else None,
        "finished": bool(finished),
        "places": [place + 1 for place in json.loads(places)],
        "points": points,
    }


def _solo_rating(row: Row) -> Item:
    server, rating = row
    return {"server": str(server), "rating": rating}


def _power_names(holder: Item) -> set[str]:
    return {power["name"] for power in holder["options"].get(POWERS.key, ())}


def _match(row: Row) -> Item:
    server, channel, match, at, status, won, finished, number, stored = row
    told = {
        "opened": _time(at),
        "server": str(server),
        "channel": str(channel),
        "match": match,
        "status": status,
        "won": bool(won),
    }
    if status == "unreadable":
        return told
    state = _object(stored)
    decrees = [decree for key in _DECREES if (decree := state.get(key)) and decree["by"] == number]
    if words := {decree["proclamation"] for decree in decrees} - {""}:
        told["proclamations"] = sorted(words)
    house, decreed = _power_names(state["match"]), set[str]().union(*map(_power_names, decrees))
    if names := decreed - house - {""}:
        told["power_names"] = sorted(names)
    seating = state["match"]["seating"]
    if state["round"] and state["round_number"] > finished and number in seating:
        cards = _cards(state["round"], seating.index(number), state["sources"], finished=False)
        told["unfinished_round"] = {"round": state["round_number"], **cards}
    return told


def _change(row: Row) -> Item:
    server, at, is_undo, before, after = row
    return {
        "made": _time(at),
        "server": str(server),
        "was_an_undo": bool(is_undo),
        "changed": list(_differences(_settings(before), _settings(after))),
    }


def _act(row: Row) -> Item:
    """It names neither the moderator to the member, nor the member to the moderator."""
    server, kind, at, reason, match, until, state = row
    told = {"made": _time(at), "server": str(server), "act": kind, "reason": reason, "state": state}
    return told | ({"match": match} if match else {}) | ({"until": _time(until)} if until else {})


def _entry(row: Row) -> Item:
    server, tournament, name, progress, status, place, points, seeded_by = row
    return {
        "server": str(server),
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
        "server": str(server),
        "tournament": tournament,
        "name": name,
        "format": format_,
        "progress": progress,
    }


def _settings(stored: str) -> Item:
    """A server's settings, with an entry for each rule set."""
    settings = _object(stored)
    settings.pop("next_id", None)
    rule_sets = settings.pop("rule_sets", [])
    return settings | {f"rule set {rule_set.pop('id')}": rule_set for rule_set in rule_sets}


def _differences(before: Item, after: Item) -> Iterator[Item]:
    for key in before | after:
        if before.get(key) != after.get(key):
            yield {"setting": key, "from": before.get(key), "to": after.get(key)}


_ACTS = "SELECT guild_id, kind, at, reason, match_id, until, state FROM acts"
_SECTIONS = {
    "people": (
        """SELECT guild_id, user_id, name, career FROM people LEFT JOIN careers ON person_id = id
           WHERE user_id = ?""",
        _person,
    ),
    "preferences": (
        "SELECT auto_pass, mentions, text_cards FROM preferences WHERE user_id = ?",
        _preferences,
    ),
    "direct_messages": ("SELECT language, refused FROM direct_messages WHERE user_id = ?", _direct_messages),
    "prize_roles": (
        """SELECT people.guild_id, prize, role_id, won_at, state FROM people
           JOIN role_holders ON person_id = id WHERE user_id = ?""",
        _prize_role,
    ),
    "table_pings": (
        """SELECT guild_id, channel_id, pinged_at FROM people JOIN table_pings ON person_id = id
           WHERE user_id = ?""",
        _table_ping,
    ),
    "your_tables_that_pinged_others": (
        "SELECT guild_id, match_id, at FROM people JOIN pinged_tables ON person_id = id WHERE user_id = ?",
        _pinged_table,
    ),
    "scores": (
        """SELECT people.guild_id, season, boards.name, score, rounds FROM people
           JOIN scores ON person_id = people.id JOIN boards ON boards.id = board_id WHERE user_id = ?1
           UNION ALL SELECT people.guild_id, season, boards.name, score, rounds FROM people
           JOIN hidden_scores ON person_id = people.id JOIN boards ON boards.id = board_id WHERE user_id = ?1
           ORDER BY 1, 2, 3""",
        _score,
    ),
    "skills": (
        "SELECT guild_id, season, mu, sigma FROM people JOIN skills ON person_id = id WHERE user_id = ?",
        _skill,
    ),
    "changes_to_settings": (
        """SELECT people.guild_id, at, is_undo, before, after FROM people
           JOIN changes ON person_id = people.id WHERE user_id = ? ORDER BY changes.id""",
        _change,
    ),
    "moderation_of_you": (
        f"""{_ACTS} WHERE person_id IN (SELECT id FROM people WHERE user_id = ?1)
            OR id IN (SELECT act_id FROM bars WHERE user_id = ?1) ORDER BY id""",
        _act,
    ),
    "moderation_by_you": (
        f"{_ACTS} WHERE moderator_id IN (SELECT id FROM people WHERE user_id = ?) ORDER BY id",
        _act,
    ),
    "tournaments_entered": (
        """SELECT people.guild_id, tournament_id, tournaments.name, progress, status, place, points,
                  (SELECT json_extract(value, '$.rating')
                   FROM json_each(iif(json_valid(state), state, '{}'), '$.bracket.entrants')
                   WHERE json_extract(value, '$.person_id') = people.id)
           FROM people JOIN entrants ON person_id = people.id
           JOIN tournaments ON tournaments.id = tournament_id WHERE user_id = ? ORDER BY tournament_id""",
        _entry,
    ),
    "tournaments_organised": (
        """SELECT people.guild_id, tournaments.id, tournaments.name, format, progress FROM people
           JOIN tournaments ON organiser_id = people.id WHERE user_id = ? ORDER BY tournaments.id""",
        _organised,
    ),
    "matches": (
        """SELECT people.guild_id, channel_id, matches.id, opened_at, status, winner_id = people.id,
                  coalesce((SELECT max(number) FROM rounds WHERE match_id = matches.id),
                           (SELECT max(number) FROM practice_rounds WHERE match_id = matches.id), 0),
                  json_extract(seated.value, '$.number'), state
           FROM people JOIN matches USING (guild_id), json_each('["$.players", "$.departed"]') AS list,
                json_each(iif(json_valid(state), state, '{}'), list.value) AS seated
           WHERE user_id = ?
           AND iif(seated.type = 'object', json_extract(seated.value, '$.person'), NULL) = people.id
           ORDER BY matches.id""",
        _match,
    ),
    "rounds": (
        """SELECT people.guild_id, channel_id, match_id, number, finished_at, rounds.season, seat, place,
                  points, total, absent, placings.removed, feats, record
           FROM people JOIN placings ON person_id = people.id JOIN rounds ON rounds.id = round_id
           JOIN matches ON matches.id = match_id WHERE user_id = ? ORDER BY rounds.id""",
        _round,
    ),
    "practice_tables": (
        """SELECT guild_id, match_id, policy, tag, touched_at FROM people
           JOIN practice_tables ON person_id = id WHERE user_id = ? ORDER BY match_id""",
        _practice_table,
    ),
    "practice_rounds": (
        """SELECT guild_id, match_id, number, finished_at, seat, place, record FROM people
           JOIN practice_tables ON person_id = id JOIN practice_rounds USING (match_id)
           WHERE user_id = ? ORDER BY match_id, number""",
        _practice_round,
    ),
    "reviews": (
        """SELECT guild_id, match_id, number, review FROM people JOIN reviews ON person_id = id
           WHERE user_id = ? ORDER BY match_id, number""",
        _review,
    ),
    "accuracies": (
        """SELECT guild_id, match_id, number, finished_at, percent, choices FROM people
           JOIN accuracies ON person_id = id WHERE user_id = ? ORDER BY finished_at""",
        _accuracy,
    ),
    "daily_deals": (
        """SELECT people.guild_id, day, places, points, ended_at, finished FROM people
           JOIN daily_entries ON person_id = id WHERE user_id = ? ORDER BY day""",
        _daily_entry,
    ),
    "solo_ratings": (
        "SELECT people.guild_id, rating FROM people JOIN daily_ratings ON person_id = id WHERE user_id = ?",
        _solo_rating,
    ),
    "ratings": (
        """SELECT guild_id, match_id, number, rating, change FROM people
           JOIN rating_history ON person_id = people.id JOIN rounds ON rounds.id = round_id
           WHERE user_id = ? ORDER BY rounds.id""",
        _rating,
    ),
}
