"""This package queues and stores the coach's reviews, which judge a player's moves in a finished round."""
