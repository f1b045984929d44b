"""Races between bots that need no seats."""
