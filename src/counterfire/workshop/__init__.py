"""The scenario editor: drafts, the edits that change them, and what the page shows of them."""
