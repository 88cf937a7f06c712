"""Airstrike in the scenario editor."""
