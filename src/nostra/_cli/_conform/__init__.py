"""``nostra conform``: checks a port against our own engine.

The `script` is a fixed list of games, each a series of calls. The `referee` puts every call to the
`port` and to our engine, and stops at the first difference. `topics` says which rules a call
touches, both to name the one that is broken and to count that none is left out.

The games of a stage take turns, call by call. So the difference that is found first is one that few
moves lead to, and a port must keep its games apart.
"""

from argparse import Namespace
from collections import Counter
from itertools import zip_longest

from .port import Port, PortError
from .referee import Referee, repeat
from .script import Call, stages
from .topics import TOPICS

_CALLS_FOR_A_DOT = 100


def conform(flags: Namespace) -> None:
    made: list[Call] = []
    try:
        with Port(flags.program, flags.timeout) as port:
            _play(Referee(port), made)
    except PortError as error:
        print(f"\n\n{error}" if made else error, flush=True)
        if made:
            print("", *repeat(made, flags.program, flags.timeout), sep="\n")
        raise SystemExit(1) from None

    met = Counter(topic for call in made for topic in call.meets)
    print("\nHow often each rule, corner and reason was met:")
    for topic, title in TOPICS.items():
        print(f"{met[topic]:6} {topic} {title}".rstrip())
    if missed := [topic for topic in TOPICS if not met[topic]]:
        raise SystemExit(
            f"nostra: the check is incomplete, because no game tested {', '.join(missed)}"
        )
    print(f"\nNo difference in {len(made):,} calls.")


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
