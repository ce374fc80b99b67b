"""This package draws the pictures of cards, icons, faces, charts and the podium."""
