"""This package is the service behind the bot: its settings, command line, tables and storage."""
