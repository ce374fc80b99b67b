"""Turns rounds into boards. One round as it ends and a whole server's rebuild go through the same sums."""

from collections.abc import Collection, Mapping, Sequence

from bot.model.boards import ALL_TIME, COMPUTERS, LAST_PLACES, POINTS, PRESIDENCIES, RATING, WINS
from bot.model.careers import Career
from bot.model.ratings import RATING_VERSION, Field, Skill, field_of, skills_after
from bot.model.results import Placing
from engine.players import Level


class ScoreTally:
    """Skills and careers start from what is stored. Scores and history hold only what was counted here."""

    def __init__(self) -> None:
        self.skills: dict[tuple[int, int], Skill] = {}
        """By person and season."""
        self.careers: dict[int, Career] = {}
        self.scores: dict[tuple[int, str, int], tuple[int, int]] = {}
        """Score and rounds, by season, board and person."""
        self.history: list[tuple[int, int, int, int]] = []
        """Person, round, new rating and its change."""
        self.boards: set[tuple[int, str]] = set()
        """The season and the name of each that has a score."""

    def count_round(
        self,
        round_id: int,
        season: int,
        scoring: str,
        placings: Sequence[Placing],
        version: int = RATING_VERSION,
    ) -> list[tuple[int, str]]:
        """Gives the achievements that it earned, by player number."""
        fields = {
            placing.person_id: (placing, field_of(placing, placings, version))
            for placing in placings
            if placing.person_id and not (placing.removed or placing.no_show)
        }
        last = max(placings, key=lambda placing: placing.place)
        # A mixed table of computers counts as its weakest.
        level = next((level.value for level in Level if any(p.level == level for p in placings)), None)
        earned = []
        for person, (placing, field) in fields.items():
            counted, rivals = last if placing.absent else placing, level if len(field) == 1 else None
            for period in (ALL_TIME, season):
                if rivals:
                    self._add(period, COMPUTERS + rivals, person, counted.place == 0)
                elif len(field) > 1:
                    self._add(period, WINS, person, 0)
                    self._add(period, PRESIDENCIES, person, counted.place == 0)
                    self._add(period, LAST_PLACES, person, counted is last)
                    if scoring != "none":
                        self._add(period, POINTS + scoring, person, counted.points)
            career = self.careers.setdefault(person, Career())
            earned += [(placing.player, key) for key in career.count(placing, len(placings), rivals)]
        for period in (ALL_TIME, season) if scoring != "none" or version < 3 else ():
            self._rate(round_id, period, {person: f for person, (_, f) in fields.items() if len(f) > 1})
        return earned

    def count_win(self, season: int, person: int) -> None:
        for period in (ALL_TIME, season):
            self._add(period, WINS, person, 1, rounds=0)

    def of(self, people: Collection[int]) -> "ScoreTally":
        """Some people's part, without its history. It takes no longer in a large server."""
        part = ScoreTally()
        for person in people:
            if person in self.careers:
                part.careers[person] = self.careers[person]
            for season, board in self.boards:
                if score := self.scores.get((season, board, person)):
                    part.scores[season, board, person] = score
                if skill := self.skills.get((person, season)):
                    part.skills[person, season] = skill
        return part

    def _add(self, season: int, board: str, person: int, score: int, rounds: int = 1) -> None:
        self.boards.add((season, board))
        before, played = self.scores.get((season, board, person), (0, 0))
        self.scores[season, board, person] = (score if board == RATING else before + score), played + rounds

    def _rate(self, round_id: int, season: int, fields: Mapping[int, Field]) -> None:
        before = {p: self.skills.get((p, season), Skill()) for field in fields.values() for p, _ in field}
        after = {field: skills_after(field, before) for field in set(fields.values())}
        for person, field in fields.items():
            new = self.skills[person, season] = after[field][person]
            self._add(season, RATING, person, new.rating)
            if season == ALL_TIME:
                self.history.append((person, round_id, new.rating, new.rating - before[person].rating))
