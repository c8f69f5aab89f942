"""This example lets people play Nostra in a browser. Run it with ``python -m
examples.web_table``."""
