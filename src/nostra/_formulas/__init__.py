"""This package is the specification, which states the rules of Nostra as logical formulas.

The rules code is proved against these formulas, so the two must be independent. Nothing here
imports from the rest of `nostra`.

Start with `terms`, which defines the notation. Then read `state` and `actions`, which say what a
state is and how each move changes it. `invariant` and `theorems` say what is true of every game.
"""
