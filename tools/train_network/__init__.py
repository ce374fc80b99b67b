"""This package trains the computers' network by self-play."""
