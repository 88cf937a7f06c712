"""Fighting a campaign's battles on screen."""
