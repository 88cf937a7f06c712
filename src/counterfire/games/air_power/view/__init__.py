"""A battle as a scene."""
