"""This package helps people who play with real cards. `judge` decides the result of one round, and
`Pad` keeps the score of a whole game."""
