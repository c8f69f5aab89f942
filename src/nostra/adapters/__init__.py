"""Nostra for other libraries. Each module in here needs the extra of its own name."""

from .._encoding import encode

__all__ = ["encode"]
