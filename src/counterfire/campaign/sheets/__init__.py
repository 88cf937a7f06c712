"""Results sheets: their columns, their rows, and taking them into a campaign and out again."""
