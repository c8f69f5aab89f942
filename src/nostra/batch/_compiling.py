"""This module compiles functions with Numba, and caches them so that stale or damaged code never
runs."""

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
    """This class stores a label with each piece of compiled code, which says what source it came
    from.

    Numba keeps the source's timestamp only in a separate index file, which it writes before the
    code. If writing the code then fails, the new index points to the old code. Our label lets us
    detect that.
    """

    def save(self, key: object, code: object) -> None:
        super().save(key, (self._label(key), code))

    def load(self, key: object) -> object:
        label, code = super().load(key) or (None, None)
        return code if label == self._label(key) else None

    def _label(self, key: object) -> object:
        return self._source_stamp, numba.__version__, key


class _Cache(FunctionCache):  # type: ignore[misc]
    """This cache never raises an error. If it cannot be used, the function is compiled again.

    Numba's own cache is renewed only when the function's file changes. This one is renewed when any
    file of the package changes, because constants from other files are compiled into the code.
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
        # Saving can fail if the disk is full, or if the cache's index file is damaged and
        # `load_overload` could not reset it.
        with suppress(Exception):
            super().save_overload(signature, compiled)


def compiled(function: _Function) -> _Function:
    """Compile a function with Numba. The code is cached beside the source, or else in the user's
    cache folder."""
    if numba.config.DISABLE_JIT:
        # The random number generator in `_rules` overflows on purpose, and NumPy would warn about
        # that.
        return np.errstate(over="ignore")(function)
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # Numba raises this if it finds no folder that it can write to.
        # This is what `cache=True` would do, but with our class in place of Numba's.
        dispatcher._cache = _Cache(function)
    return cast("_Function", dispatcher)


@intrinsic  # type: ignore[untyped-decorator]
def _population_count(_: object, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, values: builder.ctpop(values[0])


# This function counts the bits that are set in an integer.
count: Callable[[int], int] = (
    (lambda bits: int(bits).bit_count()) if numba.config.DISABLE_JIT else _population_count
)
