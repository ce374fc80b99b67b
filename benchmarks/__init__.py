"""Each benchmark here is run with `python -m`. docs/performance.md holds the results."""
