"""Scripts that regenerate parts of the docs."""
