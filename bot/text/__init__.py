"""This package puts the game into words that several features share, in the reader's language."""
