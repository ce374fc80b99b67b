"""This package runs tables: their lobbies, seats, turns, deadlines and saves. It knows nothing of Discord."""
