"""The review of a search."""
