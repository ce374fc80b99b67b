"""Learns the expert's network by self-play."""
