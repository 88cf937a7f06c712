"""Airstrike: aircraft for Ogre and G.E.V."""
