"""Tables: lobby, seats and deadlines. Nothing here knows Discord."""
