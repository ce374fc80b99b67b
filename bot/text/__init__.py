"""This package puts the game into words that several features share, in the language of whoever is
reading.
"""
