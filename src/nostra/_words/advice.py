"""This module describes a bot's advice, such as "wins 57% with best play".

The wording tells the reader whether the probability is exact, an estimate or a rough guess.
"""

from typing import SupportsFloat

from .._values.advice import Advice, Basis
from .._values.checks import share
from .narration import tell_action
from .voice import Voice

_KEYS = {
    Basis.EXACT: "command.exact_advice",
    Basis.MASTER: "command.advice",
    Basis.ROUGH: "command.rough_advice",
}


def tell_advice(advice: Advice, say: Voice) -> str:
    action = tell_action(advice.action, say)
    return say("actions.advised", action=action, advice=tell_worth(advice, say))


def tell_worth(advice: Advice, say: Voice) -> str:
    chance, frequency = percent(advice.chance), round(100 * advice.frequency)
    return say(_KEYS[advice.basis], chance=chance, frequency=frequency)


def percent(probability: SupportsFloat) -> int:
    """Round a probability to a whole percentage that never claims a false certainty.

    Unlike ``round(100 * probability)``, this returns 0 only for 0, and 100 only for 1.

    :param probability: a number from 0 to 1, such as :attr:`nostra.bots.Advice.chance`.
    :return: a number from 0 to 100.
    :raises InvalidValueError: if the probability is out of range.

    >>> percent(0.625), percent(0.999), percent(1)
    (62, 99, 100)
    """
    checked = share("probability", probability)
    whole = round(100 * checked)
    return whole if checked in (0, 1) else min(max(whole, 1), 99)
