"""The regular bot. It sees what a player sees, and its advice is also offered on the page."""
