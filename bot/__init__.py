"""This package is the service behind the bot: its settings, command line, tables and storage."""

__version__ = "0.2.0"
