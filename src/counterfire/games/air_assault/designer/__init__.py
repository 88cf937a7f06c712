"""Air Assault in the scenario editor."""
