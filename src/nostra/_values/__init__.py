"""Cards, rules, moves, events and views: what the game is made of, and no more."""
