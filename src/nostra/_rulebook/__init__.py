"""The rules of Nostra, and nothing else.

Read it beside the rules page, in this order: `setup`, `round`, `window`, `specials`, `verdict`,
`ending`; then `legal` and `knowledge`. A comment that starts with a rule's id stands above the
lines that enforce it.

A step gets a legal move and a table that nobody else holds. It moves cards with the table's verbs
and tells what happened, secrets included; `knowledge` decides who may hear what.
"""
