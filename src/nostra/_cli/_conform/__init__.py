"""``nostra conform`` checks a port, which is somebody else's implementation of the rules.

`script` defines a fixed list of games, each of which is a series of JSON-RPC calls. `referee` sends
every call to the port and to our own engine, and stops at the first difference. `topics` says which
rules each call tests. That lets us name the broken rule, and check that no rule is left out.
Games without a seed cannot be scripted, so `unseeded` checks those afterwards.

The games are grouped in stages. Within a stage we interleave the games, by sending one call from
each game in turn. They all advance together, so the first difference that we find takes few moves
to reach. Interleaving also tests that the port keeps its games separate.
"""

from argparse import Namespace
from collections import Counter
from itertools import zip_longest

from nostra._system.children import Child, ChildError, NoAnswerError

from .calls import Call
from .referee import Referee, repeat
from .script import stages
from .topics import TOPICS
from .unseeded import check_unseeded_games

_CALLS_FOR_A_DOT = 100


def conform(flags: Namespace) -> None:
    made = _check_the_script(flags.program, flags.timeout)
    _check_without_seeds(flags.program, flags.timeout)

    met = Counter(topic for call in made for topic in call.meets)
    print("\nHow often each rule, edge case and reason for a refusal came up:")
    for topic, title in TOPICS.items():
        print(f"{met[topic]:6} {topic} {title}".rstrip())
    if missed := [topic for topic in TOPICS if not met[topic]]:
        raise SystemExit(
            f"nostra: the check is incomplete, because no game tested {', '.join(missed)}"
        )
    print(f"\nNo difference in {len(made):,} calls.")


def _check_the_script(command: list[str], timeout: float) -> list[Call]:
    made: list[Call] = []
    try:
        with Child(command, timeout) as port:
            _play(Referee(port), made)
    except ChildError as error:
        print(f"\n\n{_told(error)}" if made else _told(error), flush=True)
        if made:
            print("", *repeat(made, command, timeout), sep="\n")
        raise SystemExit(1) from None
    return made


def _check_without_seeds(command: list[str], timeout: float) -> None:
    print("games without a seed:", end="", flush=True)
    try:
        check_unseeded_games(command, timeout)
    except ChildError as error:
        print(f"\n\n{_told(error)}")
        raise SystemExit(1) from None
    print(" ok")


def _told(error: ChildError) -> str:
    is_late = isinstance(error, NoAnswerError)
    return f"{error} If it needs longer, give --timeout." if is_late else str(error)


def _play(referee: Referee, made: list[Call]) -> None:
    for title, games in stages():
        print(f"{title}:", end="", flush=True)
        for turn in zip_longest(*games):
            for call in filter(None, turn):
                made.append(call)
                referee.check(call)
                if len(made) % _CALLS_FOR_A_DOT == 0:
                    print(".", end="", flush=True)
        print(" ok")
