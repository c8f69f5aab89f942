"""Advice in words, which say how far to trust it."""

from .._values.advice import Advice, Basis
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


def percent(chance: float) -> int:
    """0 and 100 are kept for what is certain."""
    whole = round(100 * chance)
    return whole if chance in (0, 1) else min(max(whole, 1), 99)
