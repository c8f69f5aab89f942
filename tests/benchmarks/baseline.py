"""The plain baseline: the most extreme brother, the truth, and a special if it turns the round."""

import nostra
from nostra import Pass, Phase, Play, RoundEnded


def honest(view, rng):
    """The manual's first bot."""
    if view.phase is Phase.SPECIAL:
        return Pass()
    if max(view.hand).age > 6:
        return Play(max(view.hand), "older")
    return Play(min(view.hand), "younger")


def baseline_bot(view, rng):
    if view.phase is not Phase.SPECIAL:
        middle = (view.rules.brothers + 1) / 2
        card = max(view.hand, key=lambda card: (abs(card.age - middle), card))
        return Play(card, "older" if card.age > middle else "younger")
    state = nostra.sample_state(view, rng)
    chances = {
        action: chance_of_being_right(state, action, view.viewer) for action in view.legal_actions
    }
    best = max(chances, key=chances.get)
    return best if chances[best] >= 0.5 and chances[best] > chances[Pass()] else Pass()


def chance_of_being_right(state, move, me):
    """Plays the round out, with nobody adding a special."""
    for event in nostra.events_of(state, move, None):
        if isinstance(event, RoundEnded):
            return bool(event.won[me])
    state = nostra.apply(state, move)
    moves = nostra.chance_outcomes(state) or [(Pass(), 1)]
    return sum(chance * chance_of_being_right(state, move, me) for move, chance in moves)
