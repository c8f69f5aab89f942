"""This package stores a position compactly. The core's bit masks and caches are all in here."""
