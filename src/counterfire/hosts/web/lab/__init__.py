"""The lab's page."""
