"""This package proves that `nostra` follows its specification.

``python -m tests.proof`` runs two proofs. The first is that of ``nostra prove``, and is about the
specification alone. It shows that a formula called the invariant holds in every state of every
game, and that the theorems follow. The second is in this folder. docs/spec/index.md says what each
proof establishes, and what it assumes.

**The method is symbolic execution.** We call the package's real functions, but we pass them
*proxies*, which are objects that hold Z3 terms in place of numbers and cards. The terms come from
`S`, which stands for any state that satisfies the invariant, and from `M`, which stands for any
move. Enums, booleans and None have no proxies, and are always real.

Take `who_is_older` as an example. It gets two proxies as its ages, and soon evaluates `age_a !=
age_b`. Python needs True or False there, so the proxy asks Z3 which answers are possible. Both are.
We continue with one answer, and later run the function again with the other. Each such run is a
*path*. When a path returns `Player.A`, we record a *duty*: the specification's formula for the
older brother must also be A. Z3 then has to show that no state on this path breaks the duty.
Finally we run the path once more with the real cards of one example, because `type` can tell a
proxy from a real value. So could `is`, but the module `identity` stops the proof in that case.

**Contracts keep the number of paths small.** A *contract* says which arguments a function gets, and
what it must return and change. We prove each contract once. When we then prove a function that
calls `who_is_older`, a *stand-in* replaces that call. It checks that the arguments are those of the
contract, and returns the contract's result. So the paths of the two functions add up, instead of
multiplying. A call without a contract simply runs.

In this table, the first column names a file of contracts, and the others list the functions that it
covers. The proof of each function relies on the contracts of the functions below it:

    of_games       Game.new, play, forfeit                 Game.view    Game.events
    of_chance        settle_chance, advance, their loops
    of_states        apply, events_of, carry_out           view_of
    of_rulebook      each move, open_moves, Table.copy     view_at      seen_by
                     end_round                             seat_view
                     judge, next_round
                     take_effect, who_is_older

Each `State` or `Game` that a contract takes or returns satisfies the invariant, as the first proof
shows. So the contracts can be chained to cover whole games. Loops are proved by induction, as
`loops` explains. Randomness may pick any legal move, and the proof follows them all.

**Some things are tried rather than proved.** A proxy cannot be the key of a lookup table or a
cache. We call such lookups *leaves*, and replace each with a formula. The module `trials` then
tests each lookup table against its formula, for every input. The code that reads a history or
hashes a seed is tested only on examples. So is the way in which real values compare, sort, copy and
convert, which `values` tries.

To read the code, start with `contracts` and `of_rulebook`. Then read `paths`, which explores the
paths, and `worlds`, which builds the package's values from terms. `parts` lists all the tasks, and
`reports` explains a failure. To check that the proof can fail, `mutants` injects bugs
automatically, and tests/spec injects hand-picked ones.
"""
