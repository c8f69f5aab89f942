"""Nostra in a browser: ``python -m examples.web_table``."""
