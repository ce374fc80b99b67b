"""This module gathers the stores of all the packages around one database."""

from pathlib import Path

from bot.activity.figures import ActivityFigures
from bot.activity.results import Results
from bot.activity.weekly import WeeklyReviews
from bot.boards.boards import Boards
from bot.boards.history import History
from bot.boards.played_rounds import PlayedRounds
from bot.boards.prizes import RoleHolders
from bot.boards.recount import Recounts
from bot.boards.seasons import Seasons, schedule_seasons
from bot.daily.days import DailyDays, fix_today
from bot.daily.entries import DailyEntries
from bot.daily.outages import Outages
from bot.db.database import Database
from bot.moderation.store import Moderation
from bot.outbox.store import OutboxStore
from bot.people.lobby_calls import LobbyCalls
from bot.people.people import DirectMessages, People
from bot.people.table_pings import TablePings
from bot.privacy import Privacy
from bot.reviews.drills import Drills
from bot.reviews.reviews import Reviews
from bot.servers.store import Servers
from bot.servers.visits import Visits
from bot.tables.ladder_store import Ladder
from bot.tables.practice_store import Practice
from bot.tables.store import Matches, Messages
from bot.tournaments.store import Tournaments


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.people = People(self.database)
        self.direct_messages = DirectMessages(self.database)
        self.servers = Servers(self.database, (schedule_seasons, fix_today))
        self.matches = Matches(self.database)
        self.practice = Practice(self.database, self.matches)
        self.ladder = Ladder(self.database)
        self.played_rounds = PlayedRounds(self.database)
        self.reviews = Reviews(self.database)
        self.drills = Drills(self.database)
        self.messages = Messages(self.database)
        self.boards = Boards(self.database)
        self.seasons = Seasons(self.database)
        self.table_pings = TablePings(self.database)
        self.lobby_calls = LobbyCalls(self.database)
        self.role_holders = RoleHolders(self.database)
        self.history = History(self.database)
        self.moderation = Moderation(self.database)
        self.recounts = Recounts(self.database)
        self.tournaments = Tournaments(self.database)
        self.daily_days = DailyDays(self.database)
        self.daily_entries = DailyEntries(self.database)
        self.activity = ActivityFigures(self.database)
        self.results = Results(self.database)
        self.weekly_reviews = WeeklyReviews(self.database)
        self.outbox = OutboxStore(self.database)
        self.outages = Outages(self.database)
        self.visits = Visits(self.database)
        self.privacy = Privacy(self.database)
