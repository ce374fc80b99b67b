"""Programs for contributors: they train, draw and generate."""
