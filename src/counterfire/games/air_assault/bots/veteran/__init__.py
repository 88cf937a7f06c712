"""The `veteran` bot. It judges by estimates, and plays nothing out.

Over the battlefield it counts worth in the enemy's points, and on the sector map in VP.
"""
