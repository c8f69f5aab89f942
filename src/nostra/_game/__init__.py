"""This package holds `Game`, which adds a history, a seed and card movements to a state."""
