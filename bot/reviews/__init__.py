"""Reviews: whose moves are judged, and the queue in which they wait for a worker."""
