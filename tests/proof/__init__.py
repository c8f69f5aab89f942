"""The two proofs: ``python -m tests.proof``. docs/spec/index.md says what they claim and trust.

The first proof is about the specification alone, and lives with it in docs/spec. It shows that
every state of a game has the invariant, and the theorems. The second, in this folder, shows that
the package does what the specification says.

What is symbolic
    `S` is any state of the invariant under any house rules, and `M` any move. `worlds` makes the
    package's own values of them: a real `Table`, `View` or `Game`, whose numbers, masks and cards
    are `proxies` that hold Z3 terms. Enums, truth values and None are always real. The package's
    real functions then run on these values, in CPython.

How paths are followed
    Where Python needs a yes or no, `paths` asks Z3 which answers can be, and follows each. A path
    ends with duties, such as "this field equals that one" (`comparing`), and Z3 must find no
    example that fails one (`solving`). Then the path runs once more on the real numbers and
    cards of one example, since `is` and `type` can tell a proxy from the real thing (`proving`).

What a part shows
    Paths would multiply through a whole move, so functions have `contracts`. A contract builds one
    `Call` from the specification's terms: the arguments, and all that comes of them. To prove it,
    the real function gets those arguments, and must give that outcome and change nothing else. A
    function that tells events runs both with a log and without.

How the parts add up
    When a function under proof calls one that has a contract, the same code builds the same `Call`
    for the caller's state (`stand_ins`). The real arguments must equal its arguments, and its
    precondition is a duty. Then the table becomes what the contract says, and the caller runs on.
    A call that no contract stands in for runs for real. So no join is written by hand. Each
    function here rests on some of those below it:

        of_games       Game.new, play, forfeit                 Game.view    Game.events
        of_chance        settle_chance, advance, their loops
        of_states        apply, events_of, carry_out           view_of
        of_rulebook      each step, open_moves, Table.copy     view_at      seen_by
                         end_round                             seat_view
                         judge, next_round
                         take_effect, who_is_older

    A loop is cut in two, and its contract stands in for its own next turn (`loops`). The dice are
    any source: they point at some ticket, and the proof follows every one. A `State` or a `Game` in
    a contract has the invariant, in the result as in the arguments, so the contracts chain to
    whole games. They take from the first proof that each step keeps the invariant.

    At the bottom are the `leaves`, such as lookup tables. A meaning takes the place of each, and
    `trials` holds the package's own against that meaning. A history's reading and a seed's numbers
    have contracts that are only tried.

Around the proof
    `parts` lists the tasks, `material` pairs the package's words with the specification's, and
    `reports` finds the line and a position for a fault. `python -m tests.proof.mutants` plants
    faults by machine (`mutations`), and tests/spec plants them by hand.
"""

import sys
from pathlib import Path

# The specification's modules import each other by name.
SPEC = Path(__file__).parents[2] / "docs/spec"
sys.path.append(str(SPEC))
