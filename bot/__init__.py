"""The service: settings, the command line, tables and storage."""
