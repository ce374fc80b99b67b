"""Pictures that our own code draws: cards, icons and charts."""
