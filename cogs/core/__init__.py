"""What every feature is built from: the base cog, the router, the context and components."""
