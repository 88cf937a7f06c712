"""Thin ways in and out: the web server, the command line, and storage in SQLite."""
