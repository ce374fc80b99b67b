"""This package runs tournaments.

Stages, seating and standings are pure functions, which a director applies.
"""
