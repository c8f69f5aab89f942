"""The medium bot looks one round ahead, and scores each action by how likely it is to win the game.

The bot first works out how many points it is ahead, counting each special as worth a certain number
of points, called its price. It then divides that margin by the "swing", which estimates how much
the rest of the game can still change the score. The tanh of that ratio is the value of a position,
from -1 to 1. The constants below were tuned by self-play.
"""

from collections.abc import Callable
from functools import partial
from math import exp, inf, sqrt, tanh
from random import Random
from typing import TypeAlias

from .._rulebook.knowledge import pairs_left
from .._values.cards import DECK, rank_of
from .._values.enums import CLAIMS, SPECIAL, Claim, Special
from .._values.moves import Action
from .._values.views import View
from ._bot import choices, stalls
from ._duels import Duel, Outcomes, duels_under
from ._outcomes import Net, net_of
from ._reading import (
    habits_in,
    how_often,
    places,
    plays_in,
    their_brothers,
    their_specials,
    viewer_of,
)
from ._window import threats_of, value_of_window, values_of_answers

# These are the values of the specials in points, when many rounds are still to come.
PRICES = {Special.PLUS: 10.0, Special.MINUS: 10.0, Special.SWAP: 23.0}
ROUNDS_TO_HALF_PRICE = 7
# A brother who is kept for later is worth some points for each year of his age. He also gets a
# bonus that grows the closer he is to being the oldest or the youngest.
VALUE_OF_AGE, VALUE_OF_EXTREME = 1.1, 3.0
# The swing estimates how much the difference between the two scores can still change. These
# constants are its scale factor and its minimum. `_Outlook.swing` has the formula.
SWING, LEAST_SWING = 0.8, 0.1
# Each point also has a small value of its own. Otherwise the bot would have no reason to finish a
# game that is decided.
POINT = 0.001
# The bot picks its play by a softmax over the plays' values, so that its hand is harder to guess.
# This is the temperature of the softmax, measured in points of the score.
MIXING = 0.4
# The bot values a play from -1 (a loss) to 1 (a win), and converts the temperature `MIXING` from
# points to that scale. Near the end, one point can decide the game, so the converted temperature
# would be high and the bot would play too randomly. We therefore cap it at this value.
MOST_MIXING = 0.02

# A `Scale` is a function that returns the expected value of a round's possible outcomes for the
# bot. Its second argument is the cost, in points, of using up a special in that round. The cost is
# positive if the bot uses up a special, and negative if the opponent does.
Scale: TypeAlias = Callable[[Outcomes[Net], float], float]


def heuristic_bot(view: View, rng: Random) -> Action:
    """Choose an action as the medium bot, which follows rules of thumb.

    It counts cards, draws conclusions from claims, and bluffs. It plays a special only when the
    gain is worth more than keeping the special.

    :param view: the view of the player who is to act.
    :param rng: the bot's only source of random numbers.
    :return: one of the view's legal actions.
    :raises IllegalMoveError: if the viewer is not to act.
    """
    actions = choices(view, rng)
    return rng.choices(actions, weights_of(view))[0]


def values_of(view: View) -> list[float]:
    """Return the value of each legal action, from about -1 for a sure loss to 1 for a sure win."""
    outlook = _Outlook(view)
    return outlook.of_answers() if view.phase is SPECIAL else outlook.of_plays()


def weights_of(view: View) -> list[float]:
    """Return a weight for each legal action, in proportion to how often the bot plays it."""
    outlook = _Outlook(view)
    if view.phase is SPECIAL:
        values = outlook.of_answers()
        return [1.0 if value == max(values) else 0.0 for value in values]
    plays = zip(view.legal_actions, outlook.of_plays(), strict=True)
    values = [-inf if stalls(view, play) else value for play, value in plays]
    best, unit = max(values), min(MIXING * outlook.value_of_a_point(), MOST_MIXING)
    return [exp((value - best) / unit) for value in values]


class _Outlook:
    """This class estimates the value of each of the bot's actions.

    Its constructor works out how many points each special is worth, how far the bot is ahead of its
    opponent, and how valuable each brother is if kept for a later round.
    """

    def __init__(self, view: View) -> None:
        self.view, self.me = view, viewer_of(view)
        self.mine, self.theirs = view.seats[self.me], view.seats[self.me.other]
        self.duel, self.places = duels_under(view.rules, net_of), places(view)
        self.my_specials = list(dict.fromkeys(view.specials))
        self.their_specials = their_specials(view, self.me)

        rounds_after, self.reach = _still_to_come(view)
        future = rounds_after / (rounds_after + ROUNDS_TO_HALF_PRICE)
        self.prices = {special: price * future for special, price in PRICES.items()}
        mean_price = sum(self.prices.values()) / len(PRICES)
        self.price_of_draw = mean_price if view.special_pile_size else 0
        self.value_if_kept = {
            rank: future * (VALUE_OF_AGE * DECK[rank].age + VALUE_OF_EXTREME * (2 * place - 1) ** 2)
            for rank, place in self.places.items()
        }
        self.squares = sum([DECK[rank].age ** 2 for rank in self.places])
        their_count = self.theirs.special_count + (1 if self.theirs.special else 0)
        self.lead = (
            self.mine.score
            - self.theirs.score
            + sum([self.prices[special] for special in view.specials])
            - mean_price * their_count
        )

    def swing(self, squares: int) -> float:
        return LEAST_SWING + SWING * sqrt(self.reach * squares)

    def value_of_a_point(self) -> float:
        swing = self.swing(self.squares)
        return (1 - tanh(self.lead / swing) ** 2) / swing + POINT

    def of_plays(self) -> list[float]:
        """Return the value of each brother in hand, with each claim."""
        held = their_brothers(self.view, self.me)
        guesses = {claim: self.guess(held, claim) for claim in CLAIMS}
        values = []
        for card in self.view.hand:
            scales = {other: self.scale(rank_of(card), other) for other in held}
            for my_claim in CLAIMS:
                total = 0.0
                for other, claim, chance in guesses[my_claim]:
                    duel = self.duel(rank_of(card), my_claim, other, claim)
                    total += chance * self.of_duel(duel, scales[other])
                values.append(total)
        return values

    def guess(self, held: dict[int, float], my_claim: Claim) -> list[tuple[int, Claim, float]]:
        """List each brother and claim that the opponent may play in this round, with its
        probability."""
        leads, follows = habits_in(self.view)
        if heard := self.theirs.claim:
            habits = {heard: leads[heard]}
        else:
            habits = {claim: follows[my_claim, claim] for claim in CLAIMS}
        weights = [
            (rank, claim, chance * how_often(habit, self.places[rank]))
            for claim, habit in habits.items()
            for rank, chance in held.items()
        ]
        total = sum([weight for _, _, weight in weights])
        return [(rank, claim, weight / total) for rank, claim, weight in weights]

    def of_duel(self, duel: Duel[Net], value: Scale) -> float:
        """Return the value of a round with two given brothers and claims, if both players use their
        specials well."""
        plain = value(duel.plain, 0)
        mine = max([self.with_mine(duel, value, kind) for kind in self.my_specials], default=-inf)
        threats = threats_of(self.their_specials, partial(self.with_theirs, duel, value))
        return sum([chance * value_of_window(plain, mine, theirs) for theirs, chance in threats])

    def of_answers(self) -> list[float]:
        """Return a list with one value for each kind of special that the bot could play. The list's
        last item is the value of passing."""
        mine, theirs = plays_in(self.view)
        rank, other = rank_of(mine.card), rank_of(theirs.card)
        duel, value = self.duel(rank, mine.claim, other, theirs.claim), self.scale(rank, other)
        return values_of_answers(
            self.view,
            partial(value, duel.plain, 0),
            partial(self.with_mine, duel, value),
            partial(self.with_theirs, duel, value),
        )

    def with_mine(self, duel: Duel[Net], value: Scale, special: Special) -> float:
        return value(duel.mine[special], self.prices[special])

    def with_theirs(self, duel: Duel[Net], value: Scale, special: Special) -> float:
        return value(duel.theirs[special], -self.prices[special])

    def scale(self, rank: int, other: int) -> Scale:
        """Return a function that values the outcomes of a round between these two brothers."""
        lead, draw = self.lead, self.price_of_draw
        edge = self.value_if_kept[rank] - self.value_if_kept[other]
        if_kept = self.swing(self.squares)
        if_won = self.swing(self.squares - DECK[rank].age ** 2 - DECK[other].age ** 2)

        def value(outcomes: Outcomes[Net], spent: float) -> float:
            total = 0.0
            for (points, specials_drawn, edge_lost, are_won), chance in outcomes:
                gain = points + specials_drawn * draw - edge_lost * edge - spent
                swing = if_won if are_won else if_kept
                total += chance * (tanh((lead + gain) / swing) + POINT * gain)
            return total

        return value


def _still_to_come(view: View) -> tuple[int, float]:
    """Return the number of rounds that are expected after this one, and a fraction.

    We expect one round for each remaining pair of brothers, unless the round limit comes first. The
    fraction is that number of rounds divided by the number that we would expect without a limit, so
    it is 1 unless the limit cuts the game short.
    """
    pairs, limit = pairs_left(view) - 1, view.rules.max_rounds
    if limit is None or limit - view.round > pairs:
        return pairs, 1.0
    rounds = limit - view.round
    return rounds, rounds / max(pairs, 1)
