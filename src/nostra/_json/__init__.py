"""This package reads, writes and describes our values as JSON. Saved files and the engine both use
it."""
