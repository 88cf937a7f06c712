"""The rules, in files named for their topic."""
