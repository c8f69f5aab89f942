"""Every saved file starts with a header, which gives the name and the version of its format."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import frozen

from .._values.errors import NostraError, ParseError
from .reading import found, is_integer

_HEADER = "format", "version"


@frozen
class Format:
    holds: str
    version: int

    @property
    def name(self) -> str:
        return f"nostra-{self.holds}"

    def with_header(self, body: dict[str, Any]) -> dict[str, Any]:
        return {"format": self.name, "version": self.version, **body}

    def without_header(self, data: object) -> dict[str, Any]:
        """Check the header, and return the rest of the data.

        We check the header first, so that a file from a newer release gets the error "upgrade
        nostra" instead of "unknown key".
        """
        if not isinstance(data, dict):
            raise ParseError(f"not a saved {self.holds}: expected an object, not {found(data)}")
        for key in _HEADER:
            if key not in data:
                raise ParseError(f"not a saved {self.holds}: the key '{key}' is missing")
        if data["format"] != self.name:
            raise ParseError(f"format: expected '{self.name}', not {found(data['format'])}")
        version = data["version"]
        if not is_integer(version) or version < 1:
            raise ParseError(f"version: expected an integer of 1 or more, not {found(version)}")
        if version > self.version:
            why = f"this release reads up to {self.version}, not {found(version)}"
            raise ParseError(f"version: {why}; upgrade nostra")
        return {key: part for key, part in data.items() if key not in _HEADER}


@contextmanager
def as_parse_error(where: str = "") -> Iterator[None]:
    try:
        yield
    except NostraError as error:
        raise ParseError(f"{where}{error}") from None
