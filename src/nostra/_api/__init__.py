"""The public door: checks arguments, asks the rulebook, and wraps a table in a value."""
