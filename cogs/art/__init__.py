"""This package draws the pictures of cards, icons and charts."""
