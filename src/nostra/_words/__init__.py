"""This package holds the languages, and the descriptions of a game that text and pictures share."""
