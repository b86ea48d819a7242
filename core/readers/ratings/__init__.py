"""Ratings from a typed grid, or from a table that is a grid or a (person, item, rating) list."""
