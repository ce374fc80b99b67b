"""The game put into words, in the language of whoever is reading."""
