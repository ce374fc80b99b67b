"""This module exports, forgets and purges the coach's reviews of a user's rounds, and their drills."""

from bot.db.database import Row
from bot.db.personal_data import Fact, Item, Section, json_object, place_text, time_text


def _review(row: Row) -> Item:
    server, match, number, stored = row
    moves = json_object(stored).get("review", {}).get("verdicts", [])
    return {"server": place_text(server), "match": match, "round": number, "moves": moves}


def _accuracy(row: Row) -> Item:
    server, match, number, at, percent, choices = row
    told = {"finished": time_text(at), "server": place_text(server), "match": match, "round": number}
    return told | {"percent": percent, "choices": choices}


def _drill(row: Row) -> Item:
    server, match, number, moves_before, verdict, due_at, answers, streak, last = row
    told = {"server": place_text(server), "match": match, "round": number, "moves_before": moves_before}
    progress = {"due": time_text(due_at), "answers": answers, "right_in_a_row": streak}
    return told | {"mistake": json_object(verdict)} | progress | {"last_answer": json_object(last)}


FACTS = (
    Fact(
        "drills",
        export=[
            Section(
                "drills",
                """SELECT guild_id, match_id, number, moves_before, verdict, due_at, answers, streak,
           last_answer FROM people JOIN drills ON person_id = people.id
           WHERE user_id = ? ORDER BY drills.id""",
                _drill,
            )
        ],
    ),
    Fact(
        "reviews",
        export=[
            Section(
                "reviews",
                """SELECT guild_id, match_id, number, review FROM people JOIN reviews ON person_id = id
           WHERE user_id = ? ORDER BY match_id, number""",
                _review,
            )
        ],
    ),
    Fact(
        "accuracies",
        export=[
            Section(
                "accuracies",
                """SELECT guild_id, match_id, number, finished_at, percent, choices FROM people
           JOIN accuracies ON person_id = id WHERE user_id = ? ORDER BY finished_at""",
                _accuracy,
            )
        ],
    ),
)
