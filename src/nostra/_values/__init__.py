"""This package defines the immutable values, such as cards, house rules, moves, events and
views."""
