"""This module explains how to install an optional dependency that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Add the extra's install command to the error, if an import inside this block fails."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{error}. In a clone of nostra, run: pip install ".[{extra}]"', name=error.name
        ) from error
