"""This package draws a table's screens: lobby, table, hand, card picker and results.

Each function takes a view and returns components, with no side effects.
"""
