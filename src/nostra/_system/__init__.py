"""What the package asks of the operating system. Nothing here knows the game."""
