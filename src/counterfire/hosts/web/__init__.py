"""The server: pages, the routes that the page calls, and bots at work."""
