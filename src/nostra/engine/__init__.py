"""This module offers the library to other programming languages, as :doc:`JSON-RPC 2.0
<protocol>`."""

import json
from math import isfinite
from typing import Any, final

from .._json.parsing import parse
from .._json.writing import write
from .._values.checks import shown, suggestion, wrong_type
from .._values.errors import IllegalMoveError, NostraError, PadError, ParseError
from ._host import METHODS, Host
from ._limits import MAX_ANSWER, MAX_BATCH, MAX_LINE, Budget, LimitError, check_lists
from ._messages import Refusal

__all__ = ["MAX_LINE", "Engine"]

PARSE_ERROR, INVALID_REQUEST, NO_METHOD = -32700, -32600, -32601
INVALID_PARAMS, INTERNAL = -32602, -32603
REFUSED_MOVE, OVER_A_LIMIT, REFUSED_ROUND = 1, 2, 3


@final
class Engine:
    """An engine keeps open games, and answers JSON-RPC requests about them.

    It does no input or output of its own, and several threads can share it.
    """

    def __init__(self) -> None:
        self._host = Host()

    def handle(self, line: str | bytes) -> str | None:
        """Answer one request, or one batch of requests.

        An invalid request gets an error as its answer, and changes nothing.

        :param line: the request as JSON, in a string or in UTF-8 bytes.
        :return: the answer as one line of ASCII, or ``None`` if the request was a notification.

        >>> Engine().handle('{"jsonrpc": "2.0", "id": 1, "method": "new"}')
        '{"jsonrpc": "2.0", "id": 1, "result": {"game": 1, "step": 0, "to_act": ...}}'
        """
        if not isinstance(line, str | bytes):
            raise wrong_type("line", "a str or bytes", line)
        try:
            if len(line) > MAX_LINE:
                return _error(None, INVALID_REQUEST, f"the line is longer than {MAX_LINE} bytes")
            message = parse(line if isinstance(line, str) else line.decode(), MAX_LINE)
        except UnicodeDecodeError as error:
            return _error(None, PARSE_ERROR, f"byte {error.start}: not UTF-8 ({error.reason})")
        except ParseError as error:
            return _error(None, PARSE_ERROR, str(error))
        if isinstance(message, list):
            return self._answer_batch(message)
        return self._answer(message, Budget())

    def _answer_batch(self, messages: list[Any]) -> str | None:
        if not 1 <= len(messages) <= MAX_BATCH:
            return _error(None, INVALID_REQUEST, f"a batch holds 1 to {MAX_BATCH} messages")
        budget = Budget()
        answers = [answer for message in messages if (answer := self._answer(message, budget))]
        return f"[{', '.join(answers)}]" if answers else None

    def _answer(self, message: Any, budget: Budget) -> str | None:
        if not isinstance(message, dict):
            return _error(None, INVALID_REQUEST, "a message must be an object")
        id, name, params = message.get("id"), message.get("method"), message.get("params", {})
        if not _is_an_id(id):
            return _error(None, INVALID_REQUEST, "id must be a string, a number or null")
        if message.get("jsonrpc") != "2.0":
            return _error(id, INVALID_REQUEST, 'jsonrpc must be "2.0"')
        if not isinstance(name, str):
            return _error(id, INVALID_REQUEST, "method must be a string")
        if not isinstance(params, dict | list):
            return _error(id, INVALID_REQUEST, "params must be an object, or be left out")
        if "id" in message:
            return self._call(id, name, params or {}, budget)
        # A request without an id is a JSON-RPC notification, and gets no answer. We skip a batch's
        # remaining calls once its answers are too long, but we could not tell the client that we
        # had skipped a notification. So a notification gets a new budget, and always runs.
        self._call(None, name, params or {}, Budget())
        return None

    def _call(self, id: object, name: str, params: Any, budget: Budget) -> str:
        if name not in METHODS:
            return _error(id, NO_METHOD, f"unknown method {shown(name)}{suggestion(name, METHODS)}")
        if isinstance(params, list):
            return _error(id, INVALID_PARAMS, "parameters go by name, in an object")
        if budget.is_spent:
            limit = f"{MAX_ANSWER // 2**20} MiB"
            why = f"this call was skipped, because the batch's answers already exceed {limit}"
            return _error(id, OVER_A_LIMIT, why)
        try:
            check_lists(params)
            answer = _response(id, result=METHODS[name].call(self._host, params))
            budget.spend(len(answer))
            return answer
        except IllegalMoveError as error:
            return _error(id, REFUSED_MOVE, str(error), data={"reason": error.reason})
        except PadError as error:
            refusal = Refusal(error.reason, error.player, error.card)
            return _error(id, REFUSED_ROUND, str(error), data=write(refusal, Refusal))
        except LimitError as error:
            return _error(id, OVER_A_LIMIT, str(error))
        except NostraError as error:
            return _error(id, INVALID_PARAMS, str(error))
        # A bug in one call must not stop the engine, or its client would lose all the open games.
        except Exception as error:
            return _error(id, INTERNAL, f"{type(error).__name__}: {error}")


def _is_an_id(id: object) -> bool:
    if type(id) is float:
        return isfinite(id)
    return id is None or type(id) in (str, int)


def _error(id: object, code: int, message: str, **more: object) -> str:
    return _response(id, error={"code": code, "message": message, **more})


def _response(id: object, **outcome: object) -> str:
    return json.dumps({"jsonrpc": "2.0", "id": id, **outcome})
