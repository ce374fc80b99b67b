"""The coach. It judges a move, and says why, from one seat's view alone."""
