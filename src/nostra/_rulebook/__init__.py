"""This package holds the rules of Nostra, and nothing else.

Read it beside the manual's rules page, in this order: `setup`, `round`, `window`, `specials`,
`verdict`, `ending`, `legal` and `knowledge`. A comment that starts with a rule's id, such as R4,
stands above the lines that enforce that rule.

`legal.STEPS` names the function that makes each kind of move. Such a function gets a legal move,
and a fresh copy of the mutable `Table`. It moves cards by calling the table's methods, and reports
each event with `table.tell`. Those events name hidden cards, which `knowledge` removes for each
viewer.
"""
