"""Print and play: a scenario as a PDF, drawn from the same board and art as the screen."""
