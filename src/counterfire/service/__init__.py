"""Games as people play them: seats, orders, take-backs, stand-ins and updates.

A host makes a `GameService` from a store and a bot runner, as `ports` describes them, and calls it.
"""
