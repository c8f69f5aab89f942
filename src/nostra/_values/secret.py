"""This module keeps hidden cards and seeds out of `repr`, and so out of logs and tracebacks."""

from collections.abc import Iterator


class _Verbatim(str):
    __repr__ = str.__str__


class Secret:
    """This base class gives an object a `repr` that is a short summary and reveals no secrets. It
    also makes the pretty-printer of the Rich library show that summary. By default, Rich would
    ignore `repr` and list all the fields of an attrs class."""

    __slots__ = ()

    def _gist(self) -> str:
        return "with secrets"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._gist()}>"

    def __rich_repr__(self) -> Iterator[str]:
        yield _Verbatim(self._gist())

    __rich_repr__.angular = True  # type: ignore[attr-defined]
