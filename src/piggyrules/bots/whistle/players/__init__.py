"""The built-in bots of whistle."""
