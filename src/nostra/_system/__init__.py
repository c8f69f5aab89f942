"""This package deals with the operating system. It knows nothing about the game."""
