"""The `regular` bot."""
