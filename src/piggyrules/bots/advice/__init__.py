"""What the bots can tell a person about a game."""
