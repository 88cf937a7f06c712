"""The `veteran` bot. `adviser` takes each question to the file that answers it. All worth is in victory points."""
