"""These front ends and research scripts show how to use the library's public API."""
