"""This package converts the library's values to and from JSON, and generates their JSON Schemas. It
is used both for saved files and by the engine."""
