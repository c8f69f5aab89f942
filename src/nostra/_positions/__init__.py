"""This package builds states from a description of the cards, instead of from a list of moves.

Every such state is built in two steps. First, `start` checks the piles and lays them out for the
start of a round. Then the rulebook plays the round up to the wanted moment, as `rewinding`
describes. So no code here has to know which positions are possible in the middle of a round.
"""
