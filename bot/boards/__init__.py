"""Boards: results, ratings, scores, seasons, prizes and the history of matches."""
