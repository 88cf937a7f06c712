"""What the scenario editor does alike for the open-table games."""
