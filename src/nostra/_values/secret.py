"""This module keeps hidden cards and seeds out of `repr`, and so out of logs and tracebacks."""

from collections.abc import Iterator


class _Verbatim(str):
    __repr__ = str.__str__


class Secret:
    """This base class prints only a harmless summary of an object. That also holds for the library
    Rich, which would otherwise ignore `repr` and list an attrs class's fields."""

    __slots__ = ()

    def _gist(self) -> str:
        return "with secrets"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._gist()}>"

    def __rich_repr__(self) -> Iterator[str]:
        yield _Verbatim(self._gist())

    __rich_repr__.angular = True  # type: ignore[attr-defined]
