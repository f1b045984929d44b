"""Hints in a race, and its review."""
