"""These modules connect Nostra to other libraries.

Each module needs an optional dependency. For example, ``pip install ".[gymnasium]"`` installs what
``nostra.adapters.gymnasium`` needs.
"""

from .._encoding import encode

__all__ = ["encode"]
