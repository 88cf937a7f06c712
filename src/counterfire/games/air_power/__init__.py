"""Air Power: Combat HQ battles with aircraft."""
