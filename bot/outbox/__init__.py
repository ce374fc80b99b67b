"""This package records which messages have been posted, so that none is posted twice."""
