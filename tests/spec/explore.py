"""Compare the package with the specification on every reachable state of a small game.

python -m tests.spec.explore    # three brothers, which takes about a quarter of an hour
"""

import nostra
from nostra import Rules
from obligations import S
from terms import flat

from .tie import check_state, is_initial, written_state

ROUND = len(flat(S.rules)) + 1  # Where `written_state` puts the round's number.
THREE_BROTHERS = Rules(brothers=3), 852_334


def position_of(state):
    """Without a round limit, the round's number changes nothing and would never stop growing."""
    s = written_state(state)
    assert s[ROUND] == state.round
    return bytes(s if state.rules.max_rounds else s[:ROUND] + s[ROUND + 1 :])


def explore(rules):
    """Check all states, and count them. Forfeits are checked as moves, but not counted."""
    start = nostra.initial_state(rules)
    assert is_initial(written_state(start)) == (True,)
    seen, pending = {position_of(start)}, [start]
    while pending:
        for state in check_state(pending.pop()):
            forfeited = state.is_over and state.result.reason == "forfeit"
            if not forfeited and (position := position_of(state)) not in seen:
                seen.add(position)
                pending.append(state)
    return len(seen)


if __name__ == "__main__":
    rules, expected = THREE_BROTHERS
    count = explore(rules)
    print(f"The package and the specification agree on all {count:,} states of {rules}.")
    raise SystemExit(None if count == expected else f"But there should be {expected:,}.")
