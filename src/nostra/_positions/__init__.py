"""This package builds states from a description of the cards, instead of from a list of moves.

Every such state is built in two steps. First, the module `start` checks the piles and lays them out
for the start of a round. Then the module `rewinding` applies the actions that have been taken in
that round. So no code here has to know which positions are possible in the middle of a round.
"""
