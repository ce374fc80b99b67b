"""The only code that writes messages."""
