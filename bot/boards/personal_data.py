"""This module exports, forgets and purges a user's scores, ratings and prizes."""

from bot.boards.boards import ALL_TIME
from bot.db.database import Row
from bot.db.personal_data import (
    DELETE,
    KEPT_SECONDS,
    THEM,
    Fact,
    Item,
    Section,
    about_nobody,
    place_text,
    time_text,
)


def _season(season: int) -> int | str:
    return "all time" if season == ALL_TIME else season


def _score(row: Row) -> Item:
    server, season, board, score, rounds = row
    return {
        "server": place_text(server),
        "season": _season(season),
        "board": board,
        "score": score,
        "rounds": rounds,
    }


def _skill(row: Row) -> Item:
    server, season, mu, sigma = row
    return {"server": place_text(server), "season": _season(season), "skill": mu, "uncertainty": sigma}


def _rating(row: Row) -> Item:
    server, match, number, rating, change = row
    return {"server": place_text(server), "match": match, "round": number, "rating": rating, "change": change}


def _prize_role(row: Row) -> Item:
    server, prize, role, at, state = row
    return {
        "server": place_text(server),
        "prize": prize,
        "role": str(role),
        "won": time_text(at) if at else None,
        "state": state,
    }


def _leave_boards(table: str) -> str:
    """Return SQL that takes a forgotten user off the current boards.

    They stay on the boards of ended seasons, with no name, so that others' ranks do not change.
    """
    return f"""DELETE FROM {table} WHERE person_id IN {THEM} AND NOT EXISTS
               (SELECT 1 FROM boards JOIN seasons ON seasons.guild_id = boards.guild_id AND number = season
                WHERE boards.id = board_id)"""


_NOTE_THE_SEASON = """INSERT INTO forgettings
    SELECT id, (SELECT count(*) + 1 FROM seasons WHERE guild_id = people.guild_id)
    FROM people WHERE user_id = :user"""
_OWE_THE_ROLES = f"""REPLACE INTO roles_to_take SELECT guild_id, role_id, :user, :now + {KEPT_SECONDS}
    FROM role_holders WHERE person_id IN {THEM}"""

FACTS = (
    Fact("forgettings", export=[], forget=[_NOTE_THE_SEASON]),
    Fact(
        "scores",
        export=[
            Section(
                "scores",
                """SELECT people.guild_id, season, boards.name, score, rounds FROM people
           JOIN scores ON person_id = people.id JOIN boards ON boards.id = board_id WHERE user_id = ?1
           UNION ALL SELECT people.guild_id, season, boards.name, score, rounds FROM people
           JOIN hidden_scores ON person_id = people.id JOIN boards ON boards.id = board_id WHERE user_id = ?1
           ORDER BY 1, 2, 3""",
                _score,
            )
        ],
        forget=[_leave_boards("scores")],
    ),
    Fact("hidden_scores", export=[], forget=[_leave_boards("hidden_scores")]),
    # A forgotten user's skill stays, with no name, because their rivals' ratings are worked out from it.
    Fact(
        "skills",
        export=[
            Section(
                "skills",
                """SELECT guild_id, season, mu, sigma FROM people JOIN skills ON person_id = id
           WHERE user_id = ?""",
                _skill,
            )
        ],
        forget=[],
    ),
    Fact(
        "rating_history",
        export=[
            Section(
                "ratings",
                """SELECT guild_id, match_id, number, rating, change FROM people
           JOIN rating_history ON person_id = people.id JOIN rounds ON rounds.id = round_id
           WHERE user_id = ? ORDER BY rounds.id""",
                _rating,
            )
        ],
    ),
    Fact("careers", export=[]),
    Fact(
        "role_holders",
        export=[
            Section(
                "prize_roles",
                """SELECT people.guild_id, prize, role_id, won_at, state FROM people
           JOIN role_holders ON person_id = id WHERE user_id = ?1
           UNION ALL SELECT guild_id, '', role_id, NULL, 'to take' FROM roles_to_take WHERE user_id = ?1""",
                _prize_role,
            )
        ],
        forget=[_OWE_THE_ROLES, DELETE],
    ),
    *about_nobody("roles_to_take", "recounts", "boards", "seasons", "monthly_seasons"),
)
