"""Plain values and pure sums: people, server settings, rule sets, results and ratings."""
