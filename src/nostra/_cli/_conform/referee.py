"""This module sends each JSON-RPC call to two programs, and compares their answers.

"Ours" is this package's engine. "Theirs" is the port, which is the program that is being checked.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from nostra._system.children import Child, ChildError, discard, quoted
from nostra.engine import Engine

from .calls import Call
from .topics import TOPICS, Path, topics_of_field

_NOTHING = object()


class Referee:
    def __init__(self, port: Child, *, compares_values: bool = True) -> None:
        """If `compares_values` is false, only a missing or an extra key counts as a difference."""
        self.port, self.engine, self._compares_values = port, Engine(), compares_values
        self.sent: list[str] = []
        # Our engine and the port under test each assign their own game ids. These two dicts map a
        # game's number in the script to its id in each program.
        self._our_ids: dict[int, int] = {}
        self._their_ids: dict[int, int] = {}
        # For each call that one of two twins has refused, this holds what the port said.
        self._refusals: dict[object, _Refusal] = {}

    def check(self, call: Call) -> dict[str, Any]:
        """Send the call, and return the port's answer. Raise a `ChildError` if it is wrong."""
        ours = json.loads(self.engine.handle(self._line(call, self._our_ids)) or "")
        self.sent.append(self._line(call, self._their_ids))
        theirs = self.port.ask(self.sent[-1])
        if call.method == "new" and "result" in ours:
            self._our_ids[call.game] = ours["result"]["game"]
            self._their_ids[call.game] = self._new_id(theirs)
        match ours, theirs:
            case {"result": {"game": _}}, _:
                ours["result"]["game"] = self._their_ids[call.game]
            case {"error": error}, {"error": {"message": str(own_words)}}:
                error["message"] = own_words
        if ("error" in ours) != ("error" in theirs):
            raise ChildError(_told(_Difference((), ours, theirs), call))
        for difference in _differences(ours, theirs, ()):
            if self._compares_values or _NOTHING in (difference.ours, difference.theirs):
                raise ChildError(_told(difference, call))
        if call.twins:
            self._compare_with_twin(call, theirs)
        return theirs

    def _compare_with_twin(self, call: Call, answer: dict[str, Any]) -> None:
        refusal = _Refusal(answer["error"]["message"], (self._their_ids[call.game], len(self.sent)))
        first = self._refusals.setdefault((call.twins, call.method, str(call.params)), refusal)
        if not first.says_the_same_as(refusal):
            raise ChildError(
                f"A secret in the message that refuses {call.method} {json.dumps(call.params)}\n"
                "  That player cannot tell these two games apart, so the messages must be equal.\n"
                f"  One game:   {quoted(first.message)}\n"
                f"  The other:  {quoted(refusal.message)}"
            )

    def _line(self, call: Call, ids: dict[int, int]) -> str:
        params = call.params if call.method == "new" else {"game": ids[call.game], **call.params}
        id = len(self.sent) + 1
        return json.dumps({"jsonrpc": "2.0", "id": id, "method": call.method, "params": params})

    def _new_id(self, answer: dict[str, Any]) -> int:
        match answer:
            case {"result": {"game": id}} if type(id) is not int or id in self._their_ids.values():
                raise ChildError(
                    f"The program gave a new game the id {quoted(id)}. "
                    "It must be an integer that no game has had before."
                )
            case {"result": {"game": int(id)}}:
                return id
        return 0  # The answer has no id, so the comparison will report a difference.


class _Refusal(NamedTuple):
    message: str
    ids: tuple[int, int]  # These are the ids of the game and of the call, which a message may name.

    def says_the_same_as(self, other: "_Refusal") -> bool:
        ids = [(str(abs(a)), str(abs(b))) for a, b in zip(self.ids, other.ids, strict=True)]
        # This splits each message into its numbers, without their signs, and the text between them.
        parts = zip_longest(*(re.split(r"-?(\d+)", each.message) for each in (self, other)))
        return all(a == b or (a, b) in ids for a, b in parts)


class _Difference(NamedTuple):
    path: Path
    ours: object
    theirs: object


def _differences(ours: Any, theirs: Any, path: Path) -> Iterator[_Difference]:
    """Yield each difference between two answers. We also report an extra key, since it may leak a
    secret."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        # We compare the events first, because they explain why a view differs.
        for key in sorted(ours | theirs, key=lambda key: key != "events"):
            pair = ours.get(key, _NOTHING), theirs.get(key, _NOTHING)
            yield from _differences(*pair, (*path, key))
    elif isinstance(ours, list) and isinstance(theirs, list):
        for index, pair in enumerate(zip_longest(ours, theirs, fillvalue=_NOTHING)):
            for difference in _differences(*pair, (*path, index)):
                has_objects = any(isinstance(item, dict) for item in pair)
                is_shown_whole = not has_objects and quoted(ours) != quoted(theirs)
                yield _Difference(path, ours, theirs) if is_shown_whole else difference
    elif ours != theirs or isinstance(ours, bool) != isinstance(theirs, bool):
        yield _Difference(path, ours, theirs)


def _told(difference: _Difference, call: Call) -> str:
    path, *values = difference
    ours, theirs = ("nothing" if value is _NOTHING else quoted(value) for value in values)
    field = "".join(f"[{key}]" if isinstance(key, int) else f".{quoted(key)[1:-1]}" for key in path)
    topics = topics_of_field(path, difference.ours, call.meets, call.events)
    rules = (f"{topic} {TOPICS[topic]}".strip() for topic in topics)
    return (
        f"A difference in the answer to {call.method} {json.dumps(call.params)}\n"
        f"  Rule:      {', '.join(rules) or 'the protocol'}\n"
        f"  Field:     {field.removeprefix('.') or 'the whole answer'}\n"
        f"  Expected:  {ours}\n"
        f"  Got:       {theirs}"
    )


def repeat(made: list[Call], command: list[str], timeout: float) -> list[str]:
    """Return lines that tell the port's author how to reproduce the failure.

    We restart the port and replay only the calls of the failing game, and of its twin if it has
    one. To keep the list short, we first leave out the earlier `view` calls and refused calls. If
    the failure does not recur, we put back the refused calls, and then the `view` calls too.
    """
    *before, last = (call for call in made if call.game in (made[-1].game, *made[-1].twins))
    accepted = [call for call in before if call.method != "view" and not call.is_refused]
    tried = [call for call in before if call.method != "view"]
    for calls in accepted, tried, before:
        if lines := _failing([*calls, last], command, timeout):
            return ["These calls repeat it:", *lines]
    return [
        "A fresh start does not repeat it with that game alone, so look at what came before.",
        f"It was call {len(made)}: {last.method} {json.dumps(last.params)}",
    ]


def _failing(calls: list[Call], command: list[str], timeout: float) -> list[str]:
    """Send the calls to a new process of the program under test. If the last call fails and all
    earlier calls pass, return the lines that were sent. Otherwise return an empty list."""
    *before, last = calls
    with suppress(ChildError), Child(command, timeout, discard) as port:
        referee = Referee(port)
        for call in before:
            referee.check(call)
        try:
            referee.check(last)
        except ChildError:
            return referee.sent
    return []
