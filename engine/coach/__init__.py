"""The coach judges a move, and says why it is good or bad, from one seat's view alone."""
