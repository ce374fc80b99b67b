"""The lobby, table, hand, picker and results. Pure: a view goes in, and components come out."""
