"""This package holds what every feature uses: the base cogs, the router, the context and components."""
