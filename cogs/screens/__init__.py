"""Pure drawing: a view goes in, and components come out."""
