"""The three principles of fair play, checked from the database and from what the channel shows."""

import json

COUNTS = """NOT struck_out AND NOT EXISTS
            (SELECT 1 FROM acts WHERE match_id = matches.id AND kind = 'void' AND acts.state = 'in force')"""


class Principles:
    def __init__(self, club, champion_role=None):
        self.club, self.role = club, champion_role
        self.champions = set()
        self._published = 0

    def check(self, denied=False):
        """With `denied`, the bot has had no permission to post since the last check."""
        self.nobody_wins_by_a_power()
        self.there_is_one_result()
        published = self.club.installs.published
        assert not (denied and published[self._published :]), [m.text for m in published[self._published :]]
        self._published = len(published)

    def nobody_wins_by_a_power(self):
        query = self.club.query
        assert not query(
            """SELECT * FROM acts JOIN entrants USING (tournament_id)
               WHERE entrants.person_id = moderator_id AND state != 'undo' AND trophy IS NOT NULL"""
        )
        assert not query(
            """SELECT * FROM acts JOIN matches ON matches.id = match_id WHERE winner_id = moderator_id
               AND acts.state != 'undo' AND (kind = 'stop' OR kind = 'remove' AND tournament_id)"""
        )
        assert not query(
            """SELECT * FROM entrants WHERE status = 'disqualified' AND (trophy IS NOT NULL OR NOT EXISTS
               (SELECT 1 FROM acts WHERE person_id = entrants.person_id AND kind IN ('bar', 'disqualify')))"""
        )
        assert not query(
            """SELECT * FROM matches WHERE struck_out
               AND id NOT IN (SELECT ifnull(match_id, 0) FROM acts WHERE kind = 'replay')"""
        )

    def there_is_one_result(self):
        query = self.club.query
        wins = f"""SELECT winner_id, count(*) FROM matches JOIN people ON people.id = winner_id
                   WHERE won_in_season AND user_id AND {COUNTS} GROUP BY 1"""
        board = """SELECT person_id, score FROM scores JOIN boards ON id = board_id
                   WHERE name = 'wins' AND season = 0 AND score"""
        assert dict(query(board)) == dict(query(wins))
        assert not query(
            f"""SELECT * FROM rating_history JOIN placings USING (round_id, person_id)
                JOIN rounds ON rounds.id = round_id JOIN matches ON matches.id = match_id
                WHERE no_show OR NOT ({COUNTS})"""
        )
        for tournament, state in query("SELECT id, state FROM tournaments"):
            self._points_follow_podiums(tournament, json.loads(state)["bracket"])
        if self.role:
            self._role_follows_trophy()

    def _points_follow_podiums(self, tournament, bracket):
        tables = self.club.query(
            f"""SELECT stage, number, replays, winner_id, {COUNTS} FROM fixtures
                JOIN matches ON id = match_id WHERE tournament_id = ?""",
            tournament,
        )
        for stage, number, replays, winner, counts in tables:
            fixture = bracket["stages"][stage]["fixtures"][number]
            if replays < fixture["replays"]:
                assert not counts
            elif fixture["outcomes"]:
                assert fixture["void"] == (not counts)
                first = [each["person_id"] for each in fixture["outcomes"] if each["place"] == 0]
                assert winner is None or first == [winner]

    def _role_follows_trophy(self):
        reigning = self.club.query(
            """SELECT user_id, people.id IN (SELECT person_id FROM sanctioned WHERE kind = 'bar')
               FROM entrants JOIN tournaments ON tournaments.id = tournament_id
               JOIN people ON people.id = person_id WHERE trophy = 0
               ORDER BY ended_at DESC, tournament_id DESC LIMIT 1"""
        )
        members = self.club.env.backend.get_guild(self.club.guild.id).members
        holders = {user_id for user_id, member in members.items() if self.role.id in member.role_ids}
        assert holders == {user_id for user_id, barred in reigning if not barred}
        self.champions |= holders
