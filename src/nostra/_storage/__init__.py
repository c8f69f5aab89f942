"""This package stores a position compactly, so that `_rulebook` needs no bit masks or caches of
its own."""
