"""The database: its tables, its migrations and the games in it."""
