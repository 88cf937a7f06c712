"""Print and play. A game describes its `Printout` once, and the same pages become a PDF or a web page."""
