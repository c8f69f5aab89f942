"""Compiling functions with Numba, and caching them so that no old or damaged code runs."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import intrinsic

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SOURCES = sorted(Path(__file__).parent.parent.rglob("*.py"))
_SOURCE_DIGEST = sha256(b"".join(path.read_bytes() for path in _SOURCES)).digest()


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's own watches only the function's file, but other files' constants are compiled in."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = self._cache_file._source_stamp, _SOURCE_DIGEST

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            self.flush()
            return None


def compiled(function: _Function) -> _Function:
    """Numba caches beside the source, or in the user's cache folder if that is read-only."""
    if numba.config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)  # The generator wraps around on purpose.
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # There is nowhere to write.
        dispatcher._cache = _Cache(function)  # As `cache=True` does with Numba's own.
    return cast("_Function", dispatcher)


@intrinsic  # type: ignore[untyped-decorator]
def _population_count(_: object, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, values: builder.ctpop(values[0])


# How many bits are set.
count: Callable[[int], int] = (
    (lambda bits: int(bits).bit_count()) if numba.config.DISABLE_JIT else _population_count
)
