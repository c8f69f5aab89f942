"""Nostra for other libraries. Each module here needs the extra of its own name."""

__all__: list[str] = []
