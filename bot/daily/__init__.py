"""This package runs the daily deal, in which a whole server plays the same deals against the same replies."""
