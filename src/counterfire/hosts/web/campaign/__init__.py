"""The pages of a Tank Aces campaign."""
