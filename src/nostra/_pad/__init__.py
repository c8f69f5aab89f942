"""This package holds `judge` and `Pad`, which serve games that are played with real cards."""
