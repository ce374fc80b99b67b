"""This package tells a server how much it plays: its weekly figures, its downloads and its weekly post."""
