"""Keeping secrets out of debuggers, logs and tracebacks."""

from collections.abc import Iterator


class _Verbatim(str):
    __repr__ = str.__str__


class Secret:
    """Shows its gist and no more, also to Rich, which looks past `repr` into an attrs class."""

    __slots__ = ()

    def _gist(self) -> str:
        return "with secrets"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._gist()}>"

    def __rich_repr__(self) -> Iterator[str]:
        yield _Verbatim(self._gist())

    __rich_repr__.angular = True  # type: ignore[attr-defined]
