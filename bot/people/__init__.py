"""This package stores people: their names in each server, their preferences and the pings that they want."""
