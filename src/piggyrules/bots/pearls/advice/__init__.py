"""Hints for a search, and its review."""
