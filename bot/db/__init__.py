"""The SQLite file: its connection, its migrations, its backups and the register of personal data."""
