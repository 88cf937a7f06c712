"""The `regular` bot: rules of thumb, with no search beyond its own turn."""
