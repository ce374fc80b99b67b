"""One database, subject by subject."""

from pathlib import Path

from bot.storage.boards import Boards
from bot.storage.daily_days import DailyDays
from bot.storage.daily_entries import DailyEntries
from bot.storage.daily_posts import DailyPosts
from bot.storage.database import Database
from bot.storage.direct_messages import DirectMessages
from bot.storage.history import History
from bot.storage.matches import Matches
from bot.storage.messages import Messages
from bot.storage.moderation import Moderation
from bot.storage.outages import Outages
from bot.storage.people import People
from bot.storage.played_rounds import PlayedRounds
from bot.storage.practice import Practice
from bot.storage.privacy import Privacy
from bot.storage.recount import Recounts
from bot.storage.reviews import Reviews
from bot.storage.role_holders import RoleHolders
from bot.storage.seasons import Seasons
from bot.storage.servers import Servers
from bot.storage.table_pings import TablePings
from bot.storage.tournaments import Tournaments
from bot.storage.visits import Visits


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.people = People(self.database)
        self.direct_messages = DirectMessages(self.database)
        self.servers = Servers(self.database)
        self.matches = Matches(self.database)
        self.practice = Practice(self.database, self.matches)
        self.played_rounds = PlayedRounds(self.database)
        self.reviews = Reviews(self.database)
        self.messages = Messages(self.database)
        self.boards = Boards(self.database)
        self.seasons = Seasons(self.database)
        self.table_pings = TablePings(self.database)
        self.role_holders = RoleHolders(self.database)
        self.history = History(self.database)
        self.moderation = Moderation(self.database)
        self.recounts = Recounts(self.database)
        self.tournaments = Tournaments(self.database)
        self.daily_days = DailyDays(self.database)
        self.daily_entries = DailyEntries(self.database)
        self.daily_posts = DailyPosts(self.database)
        self.outages = Outages(self.database)
        self.visits = Visits(self.database)
        self.privacy = Privacy(self.database)
