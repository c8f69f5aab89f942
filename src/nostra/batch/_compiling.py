"""Compiling functions with Numba, and caching them so that no old or damaged code runs."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.extending import intrinsic

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SOURCES = sorted(Path(__file__).parent.parent.rglob("*.py"))
_SOURCE_DIGEST = sha256(b"".join(path.read_bytes() for path in _SOURCES)).digest()


class _LabelledFiles(IndexDataCacheFile):  # type: ignore[misc]
    """A function's cache files, in which the compiled code says what it was compiled from.

    Numba says that only in an index, which it writes before the code. If writing the code then
    fails, the new index points to the old code.
    """

    def save(self, key: object, code: object) -> None:
        super().save(key, (self._label(key), code))

    def load(self, key: object) -> object:
        label, code = super().load(key) or (None, None)
        return code if label == self._label(key) else None

    def _label(self, key: object) -> object:
        return self._source_stamp, numba.__version__, key


class _Cache(FunctionCache):  # type: ignore[misc]
    """A cache whose failures only cost the time to compile again.

    Numba's own cache goes stale when the function's file changes. This one goes stale when any
    file of the package does, because constants from other files are compiled in.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp(), _SOURCE_DIGEST
        self._cache_file = _LabelledFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):  # The disk may be full, or the index may still be damaged.
            super().save_overload(signature, compiled)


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
