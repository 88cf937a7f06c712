"""What the lab, the `veteran` bot and the adapters need to know of this game."""
