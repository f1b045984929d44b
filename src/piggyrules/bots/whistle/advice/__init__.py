"""The review of a race."""
