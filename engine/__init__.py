"""The game: pure and synchronous, with no Discord, SQL, clock, global randomness or player-facing text."""
