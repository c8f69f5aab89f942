"""This package stores a position compactly, so that the rulebook needs no bit masks or caches of
its own."""
