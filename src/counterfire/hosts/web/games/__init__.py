"""Games on the server: starting them, playing them, and keeping their players in touch."""
