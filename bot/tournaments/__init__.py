"""Tournaments: stages, seating and standings as pure functions, and the director that runs them."""
