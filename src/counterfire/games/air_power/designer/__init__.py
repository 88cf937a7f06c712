"""Air Power in the scenario editor."""
