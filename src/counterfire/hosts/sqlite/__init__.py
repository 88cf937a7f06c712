"""The database: its tables, its migrations and the games and campaigns in it."""
