"""Duel: two tanks on one road."""
