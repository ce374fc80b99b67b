"""This module exports, forgets and purges a user's matches and rounds.

An export holds their own cards and nobody else's.
"""

from bot.db.database import Row
from bot.db.personal_data import BY_SERVER, THEM, Fact, Item, Section, json_object, place_text, time_text
from engine.rules.powers import POWERS

_DECREES = ("decree", "next_decree", "last_decree")


def _cards(record: Item, seat: int, sources: list[str], *, finished: bool) -> Item:
    """Return one seat's cards and moves from a round's record.

    Cards that a computer gave or discarded for the seat are left out until the round has finished.
    """
    moves = []
    for index, written in enumerate(record.get("moves", [])):
        mover, _, move = written.partition(" ")
        source = sources[index] if index < len(sources) else "player"
        if mover == str(seat):
            if source == "computer" and not finished and move.startswith(("give", "discard")):
                move = move.partition(" ")[0]
            moves.append(move if source == "player" else f"{move} ({source})")
    return {"cards_dealt": "".join(record.get("hands", [])[seat : seat + 1]), "moves": moves}


def _power_names(holder: Item) -> set[str]:
    return {power["name"] for power in holder["options"].get(POWERS.key, ())}


def _order(order: Item, number: int) -> Item:
    return {"given_by_you": order["by"] == number, "order": order["task"]["words"]}


def _match(row: Row) -> Item:
    server, channel, match, at, status, won, lost, finished, number, stored, person_id = row
    told = {
        "opened": time_text(at),
        "server": place_text(server),
        "channel": str(channel),
        "match": match,
        "status": status,
        "won": bool(won),
    } | ({"lost": True} if lost else {})
    if status == "unreadable":
        return told
    state = json_object(stored)
    if state.get("opener") == person_id:
        told["opened_by_you"] = {"game": state["preset"], "options": state["match"]["options"]}
    decrees = [decree for key in _DECREES if (decree := state.get(key)) and decree["by"] == number]
    if words := {decree["proclamation"] for decree in decrees} - {""}:
        told["proclamations"] = sorted(words)
    house, decreed = _power_names(state["match"]), set[str]().union(*map(_power_names, decrees))
    if names := decreed - house - {""}:
        told["power_names"] = sorted(names)
    if orders := [
        _order(order, number)
        for order in state.get("orders", ())
        if number in (order["by"], order["to"]) and order["task"]
    ]:
        told["orders"] = orders
    seating = state["match"]["seating"]
    if state["round"] and state["round_number"] > finished and number in seating:
        cards = _cards(state["round"], seating.index(number), state["sources"], finished=False)
        told["unfinished_round"] = {"round": state["round_number"], **cards}
    return told


def _round(row: Row) -> Item:
    server, channel, match, number, at, season, seat, place, points, total, absent, removed, feats, stored = (
        row
    )
    record = json_object(stored)
    return {
        "finished": time_text(at),
        "server": place_text(server),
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
    told = {"server": place_text(server), "match": match, "kind": policy, "last_used": time_text(int(at))}
    return told | ({"deals": tag} if tag else {})


def _ladder_record(row: Row) -> Item:
    server, rung, matches, wins, first_win_match, first_win_at = row
    return {
        "server": place_text(server),
        "rung": rung,
        "matches": matches,
        "wins": wins,
        "matches_to_first_win": first_win_match,
        "first_win": time_text(first_win_at) if first_win_at else None,
    }


def _practice_round(row: Row) -> Item:
    server, match, number, at, seat, place, stored = row
    record = json_object(stored)
    return {
        "finished": time_text(at),
        "server": place_text(server),
        "match": match,
        "round": number,
        "seat": seat + 1,
        "place": place + 1,
        "players": len(record.get("hands", [])),
        **_cards(record, seat, record.get("sources", []), finished=True),
    }


FACTS = (
    # A forgotten user's seats stay, with no name, so that everyone else's results are whole.
    Fact(
        "matches",
        export=[
            Section(
                "matches",
                """SELECT people.guild_id, channel_id, matches.id, opened_at, status, winner_id = people.id,
                  loser_id = people.id,
                  coalesce((SELECT max(number) FROM rounds WHERE match_id = matches.id),
                           (SELECT max(number) FROM practice_rounds WHERE match_id = matches.id), 0),
                  json_extract(seated.value, '$.number'), state, people.id
           FROM people JOIN matches USING (guild_id), json_each('["$.players", "$.departed"]') AS list,
                json_each(iif(json_valid(state), state, '{}'), list.value) AS seated
           WHERE user_id = ?
           AND iif(seated.type = 'object', json_extract(seated.value, '$.person'), NULL) = people.id
           ORDER BY matches.id""",
                _match,
            ),
            Section(
                "rounds",
                """SELECT people.guild_id, channel_id, match_id, number, finished_at, rounds.season,
                  seat, place, points, total, absent, placings.removed, feats, record
           FROM people JOIN placings ON person_id = people.id JOIN rounds ON rounds.id = round_id
           JOIN matches ON matches.id = match_id WHERE user_id = ? ORDER BY rounds.id""",
                _round,
            ),
        ],
        forget=[],
        purge=BY_SERVER,
    ),
    Fact(
        "ladder_records",
        export=[
            Section(
                "ladder",
                """SELECT guild_id, rung, matches, wins, first_win_match, first_win_at FROM people
           JOIN ladder_records ON person_id = id WHERE user_id = ? ORDER BY guild_id, rung""",
                _ladder_record,
            )
        ],
    ),
    # Setting a table's last use to time 0 makes the next sweep delete it.
    Fact(
        "practice_tables",
        export=[
            Section(
                "practice_tables",
                """SELECT guild_id, match_id, policy, tag, touched_at FROM people
           JOIN practice_tables ON person_id = id WHERE user_id = ? ORDER BY match_id""",
                _practice_table,
            )
        ],
        forget=[f"UPDATE practice_tables SET touched_at = 0 WHERE person_id IN {THEM}"],
    ),
    Fact(
        "practice_rounds",
        export=[
            Section(
                "practice_rounds",
                """SELECT guild_id, match_id, number, finished_at, seat, place, record FROM people
           JOIN practice_tables ON person_id = id JOIN practice_rounds USING (match_id)
           WHERE user_id = ? ORDER BY match_id, number""",
                _practice_round,
            )
        ],
        forget=[
            f"""DELETE FROM practice_rounds WHERE match_id IN
                (SELECT match_id FROM practice_tables WHERE person_id IN {THEM})"""
        ],
        purge=[],
    ),
)
