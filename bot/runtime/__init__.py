"""This package keeps the process running: the client, its logs and metrics, the scheduler and the workers."""
