"""The public `judge` and `Pad`, for games that are played with real cards."""
