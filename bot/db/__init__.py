"""This package manages the SQLite file: its connection, migrations, backups and register of personal data."""
