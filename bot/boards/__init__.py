"""This package keeps the leaderboards, with their results, ratings, seasons, prizes and match history."""
