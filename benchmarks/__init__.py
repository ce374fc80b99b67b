"""Measurements. Each module is run with `python -m`, and docs/performance.md holds the results."""
