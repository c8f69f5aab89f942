"""The public `State`, with its views and transitions. Each function checks its arguments, and calls
the rulebook."""
