"""The rules, a file to a topic."""
