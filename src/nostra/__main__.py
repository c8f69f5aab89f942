"""This module makes ``python -m nostra`` run the ``nostra`` command."""

from ._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
