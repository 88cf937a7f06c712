"""What games on an open table share: terrain in a file, and drawing to scale. `space/plane.py` is the geometry."""
