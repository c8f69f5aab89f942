"""Nostra for programs in other languages, as :doc:`JSON-RPC 2.0 <protocol>`."""

import json
from math import isfinite
from typing import Any, final

from attrs import asdict

from .._values.checks import shown, suggestion, wrong_type
from .._values.errors import IllegalMoveError, NostraError, ParseError
from ..json._parsing import parse
from ..json._reading import read
from ..json._writing import write
from ._host import METHODS, Host, LimitError

__all__ = ["Engine"]

MAX_LINE, MAX_BATCH = 5 * 2**20, 1000  # A line has room for the largest saved game.
PARSE_ERROR, INVALID_REQUEST, NO_METHOD = -32700, -32600, -32601
INVALID_PARAMS, INTERNAL = -32602, -32603
REFUSED_MOVE, OVER_A_LIMIT = 1, 2


@final
class Engine:
    """Holds open games, and answers messages about them. It does no I/O."""

    def __init__(self) -> None:
        self._host = Host()

    def handle(self, line: str | bytes) -> str | None:
        """Answer one message, or one batch of them. A bad one gets an error, and changes nothing.

        :param line: JSON of up to 5 MiB, as a string or in UTF-8.
        :return: the answer on one line of ASCII, or ``None`` for a notification.

        >>> Engine().handle('{"jsonrpc": "2.0", "id": 1, "method": "new", "params": {"seed": 7}}')
        '{"jsonrpc": "2.0", "id": 1, "result": {"game": 1, "step": 0, "to_act": 0}}'
        """
        if not isinstance(line, str | bytes):
            raise wrong_type("line", "a str or bytes", line)
        answer = self._answer_line(line)
        return json.dumps(answer) if answer else None

    def _answer_line(self, line: str | bytes) -> Any:
        try:
            if len(line) > MAX_LINE:
                return _error(None, INVALID_REQUEST, f"the line is longer than {MAX_LINE} bytes")
            message = parse(line if isinstance(line, str) else line.decode(), MAX_LINE)
        except UnicodeDecodeError as error:
            return _error(None, PARSE_ERROR, f"byte {error.start}: not UTF-8 ({error.reason})")
        except ParseError as error:
            return _error(None, PARSE_ERROR, str(error))
        if not isinstance(message, list):
            return self._answer(message)
        if not 1 <= len(message) <= MAX_BATCH:
            return _error(None, INVALID_REQUEST, f"a batch holds 1 to {MAX_BATCH} messages")
        return list(filter(None, map(self._answer, message)))

    def _answer(self, message: Any) -> dict[str, Any] | None:
        if not isinstance(message, dict):
            return _error(None, INVALID_REQUEST, "a message must be an object")
        id, name, params = message.get("id"), message.get("method"), message.get("params", {})
        if not (id is None or type(id) in (str, int) or (type(id) is float and isfinite(id))):
            return _error(None, INVALID_REQUEST, "id must be a string, a number or null")
        if message.get("jsonrpc") != "2.0":
            return _error(id, INVALID_REQUEST, 'jsonrpc must be "2.0"')
        if not isinstance(name, str):
            return _error(id, INVALID_REQUEST, "method must be a string")
        if not isinstance(params, dict | list):
            return _error(id, INVALID_REQUEST, "params must be an object, or be left out")
        answer = self._call(id, name, params or {})
        return answer if "id" in message else None

    def _call(self, id: object, name: str, params: object) -> dict[str, Any]:
        if name not in METHODS:
            return _error(id, NO_METHOD, f"unknown method {shown(name)}{suggestion(name, METHODS)}")
        if isinstance(params, list):
            return _error(id, INVALID_PARAMS, "parameters go by name, in an object")
        method = METHODS[name]
        try:
            result = method.run(self._host, **asdict(read(params, method.params), recurse=False))
            return {"jsonrpc": "2.0", "id": id, "result": result and write(result, method.result)}
        except IllegalMoveError as error:
            return _error(id, REFUSED_MOVE, str(error), data={"reason": error.reason})
        except LimitError as error:
            return _error(id, OVER_A_LIMIT, str(error))
        except NostraError as error:
            return _error(id, INVALID_PARAMS, str(error))
        except Exception as error:  # A fault of ours must not cost the host its other games.
            return _error(id, INTERNAL, f"{type(error).__name__}: {error}")


def _error(id: object, code: int, message: str, **more: object) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message, **more}}
