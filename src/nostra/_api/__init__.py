"""This package holds `State`, and the public functions that look at a state or make a move. Each
function checks its arguments, and then calls `_rulebook`."""
