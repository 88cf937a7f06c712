"""The scenario editor's pages."""
