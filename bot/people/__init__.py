"""People: their names in each server, their own choices, and their pings."""
