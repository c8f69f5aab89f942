"""What the master teaches: ``python -m tests.benchmarks.strategy [PART ...]``."""

from random import Random
from statistics import fmean

import attrs

import nostra
from nostra import Phase, Play, Player, RoundEnded, Special
from nostra.bots import evaluate, master_bot, play_game
from nostra.bots._master.endgame import is_endgame

from ..support import A, states_of
from .measuring import SHORT, facts_of, run, tell
from .playouts import in_a_batch


def own_game(seed):
    game, facts, has_ended = play_game((master_bot, master_bot), seed=seed, rules=SHORT), [], False
    for state, move in zip(states_of(game), game.moves, strict=False):
        if state.clinched or not isinstance(move, Play):
            continue
        view = nostra.view_of(state, state.to_act)
        facts += habits(state, view, move)
        if is_endgame(view) and not has_ended:
            facts, has_ended = [*facts, *lessons(state, nostra.apply(state, move))], True
    rounds = [event for event in game.events(None) if isinstance(event, RoundEnded)]
    stalled = game.result.reason == "round_limit"
    return [*facts, ("has an endgame", has_ended), ("rounds", len(rounds)), ("stalled", stalled)]


def habits(state, view, play):
    me, pile = view.viewer, "specials left" if view.special_pile_size else "none left"
    theirs = state.seats[me.other]
    others = [*theirs.hand, *theirs.draw_pile, *([theirs.card] if theirs.card else [])]
    true_against = fmean((play.card > other) == (play.claim == "older") for other in others)
    if view.phase is Phase.LEAD:
        yield "leads with a claim that is likely false", true_against < 0.25
        if play.card.age <= 3:
            yield f"leads a brother of 1 to 3 as older, {pile}", play.claim == "older"
        if play.card.age >= 10:
            yield f"leads a brother of 10 to 12 as younger, {pile}", play.claim == "younger"
    else:
        yield f"copies the claim {theirs.claim}", play.claim is theirs.claim


def lessons(state, led):
    """From the first round of an endgame."""
    chance = chance_of(A, state)
    yield "endgame: already certain", chance in (0, 1)
    yield (
        "endgame: the lead is worth",
        chance_of(A, changed(state, leader=A)) - chance_of(A, changed(state, leader=A.other)),
    )
    endless = changed(state, rules=attrs.evolve(state.rules, max_rounds=None))
    yield (
        "endgame: a limit changes the chance by a point",
        abs(chance_of(A, endless) - chance) > 0.01,
    )
    if 0 < chance < 1:
        for name, then in ("leader", state), ("follower", led):
            advice = evaluate(nostra.view_of(then, then.to_act))
            yield (
                f"endgame: if it is open, the {name} mixes",
                max(a.frequency for a in advice) < 0.95,
            )
    for player in Player:
        for kind in set(state.seats[player].specials):
            held = [list(seat.specials) for seat in state.seats]
            held[player].remove(kind)
            poorer = changed(state, specials=held, special_discard=(*state.special_discard, kind))
            yield (
                f"endgame: a {kind} is worth",
                chance_of(player, state) - chance_of(player, poorer),
            )


def chance_of(player, state):
    best = max(each.chance for each in evaluate(nostra.view_of(state, state.to_act)))
    return best if state.to_act is player else 1 - best


def changed(state, **changes):
    seats = state.seats
    same = {
        "hands": [seat.hand for seat in seats],
        "draw_piles": [seat.draw_pile for seat in seats],
        "won": [seat.won for seat in seats],
        "specials": [seat.specials for seat in seats],
        **{name: getattr(state, name) for name in ("special_discard", "leader", "round", "rules")},
    }
    return nostra.position(**same | changes)


def games(pool):
    tell(facts_of(pool, own_game, 300))


def thousand_deals(seed):
    """Each is played as it is, and with a special that A takes from the pile beforehand."""
    rng = Random(seed)
    deals = [nostra.advance(nostra.initial_state(), None, rng) for _ in range(1000)]
    plain, facts = in_a_batch(deals, seed), []
    for deal, share in zip(deals, plain, strict=True):
        ages = [card.age for card in deal.seats[A].hand + deal.seats[A].draw_pile]
        facts.append(("the first leader scores", share if deal.leader is A else 1 - share))
        if abs(more := sum(age > 9 for age in ages) - 3) >= 1:
            name = f"{3 + abs(more)} of the six eldest score"
            facts.append((name, share if more > 0 else 1 - share))
    for kind in Special:
        gifted = in_a_batch([changed(deal, specials=([kind], [])) for deal in deals], seed)
        facts += [(f"a {kind} is worth", gain) for gain in gifted - plain]
    return facts


def openings(pool):
    tell(facts_of(pool, thousand_deals, 10))


if __name__ == "__main__":
    run(games, openings)
