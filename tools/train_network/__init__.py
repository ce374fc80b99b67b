"""This package trains the expert's network by self-play."""
