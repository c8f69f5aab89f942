"""Measurements. They run on request, and no test depends on their figures."""
