"""Checks a stopped bot's tournament against its stored rounds, and against what it was at the last check."""

import json
import sqlite3
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from bot.tournaments.bracket import Outcome
from tests.standin.audit import copy_of
from tests.standin.payloads import Json


class TournamentAudit:
    def __init__(self) -> None:
        self.faults: list[str] = []
        self.progress = ""
        self.results = 0
        self.awaiting = 0
        """How many checks found a table drawn and not yet opened, or closed and not yet counted."""
        self._seen: dict[tuple[int, int], Json] = {}

    def check(self, database: Path) -> None:
        with copy_of(database) as copy:
            ((self.progress, state),) = copy.execute("SELECT progress, state FROM tournaments")
            stages = json.loads(state)["bracket"]["stages"]
            now = {(s, n): f for s, stage in enumerate(stages) for n, f in enumerate(stage["fixtures"])}
            rows = copy.execute(
                "SELECT stage, number, id, status FROM matches LEFT JOIN fixtures ON match_id = id"
            )
            matches = rows.fetchall()
            opened = Counter((stage, number) for stage, number, _, _ in matches)
            self.faults += (f"{key} was opened twice" for key in opened if opened[key] > 1 or key not in now)
            for stage, number, match_id, _ in matches:
                if (outcomes := now[stage, number]["outcomes"]) and outcomes != _outcomes(copy, match_id):
                    self.faults.append(f"{stage, number} has another result than its rounds give")
        for key, before in self._seen.items():
            if now.get(key, {}).get("people") != before["people"]:
                self.faults.append(f"{key} was drawn again")
            elif before["outcomes"] not in ([], now[key]["outcomes"]):
                self.faults.append(f"{key} has another result than before")
        self.faults += (
            f"{key} has a result and no match" for key in now if now[key]["outcomes"] and not opened[key]
        )
        running = {(stage, number) for stage, number, _, status in matches if status == "open"}
        self.awaiting += any(not fixture["outcomes"] and key not in running for key, fixture in now.items())
        self.results = sum(bool(fixture["outcomes"]) for fixture in now.values())
        self._seen = now


def _outcomes(copy: sqlite3.Connection, match_id: int) -> list[Json]:
    """By total and then by the last round, with nobody absent."""
    placed = copy.execute(
        """SELECT person_id FROM placings WHERE round_id = (SELECT max(id) FROM rounds WHERE match_id = ?)
           ORDER BY total DESC, place""",
        (match_id,),
    )
    return [asdict(Outcome(person, place, stayed=True)) for place, (person,) in enumerate(placed) if person]
