"""How right the advice is: ``python -m tests.benchmarks.advice [PART ...]``."""

from math import inf, sqrt
from random import Random
from unittest.mock import patch

from attrs import evolve

import nostra
from nostra import Phase
from nostra._positions.start import under
from nostra.bots import (
    UNATTENDED,
    Basis,
    evaluate,
    heuristic_bot,
    master_bot,
    play_game,
    random_bot,
    review,
)
from nostra.bots._master import budget
from nostra.bots._master.endgame import is_endgame, solved_round
from nostra.bots._master.solver import solution_of

from ..bots import second_solver
from ..support import states_of
from .measuring import SHORT, facts_of, mean_and_margin, run, tell
from .playouts import playouts


def turns_in(game):
    """Those of a game that is still undecided."""
    states = (state for state in states_of(game) if state.to_act and not state.clinched)
    return [(state, nostra.view_of(state, state.to_act)) for state in states]


def tell_roots(squares):
    for name, groups in squares.items():
        mean, margin = mean_and_margin(groups)
        low, middle, high = (100 * sqrt(max(mean + side * margin, 0)) for side in (-1, 0, 1))
        worst = 100 * sqrt(max(map(max, groups)))
        count = sum(map(len, groups))
        print(f"{name}: {middle:.2f} ({low:.2f} to {high:.2f}) of {count}, at worst {worst:.2f}")


def first_endgame(seed):
    """Under no limit, a far one or a near one, with open or sealed specials."""
    game, rng = play_game((master_bot, master_bot), seed=seed), Random(seed)
    for state, view in turns_in(game):
        if state.phase is Phase.LEAD and is_endgame(view):
            limit = rng.choice([None, 200, state.round + rng.randint(0, 30)])
            window = rng.choice(list(nostra.SpecialWindow))
            start = under(nostra.Rules(max_rounds=limit, special_window=window), state)
            if not solved_round(nostra.view_of(start, start.leader)):
                return []
            checks = list(second_solver.checked(start))
            second_solver.forget()
            names = {"mix": "what a mix gives away"}
            return [
                (names.get(what, "a chance"), (given - right) ** 2) for what, given, right in checks
            ]
    return []


def endgames(pool):
    tell_roots(facts_of(pool, first_endgame, 20))


def first_endgame_view(seed):
    """The master plays itself or the heuristic. A game that is clinched earlier gives None."""
    bots, rng = (master_bot, (master_bot, heuristic_bot)[seed % 2]), Random(seed)
    game = nostra.Game.new(seed=seed, rules=UNATTENDED)
    while game.to_act is not None and game.state.clinched is None:
        if is_endgame(view := game.view(game.to_act)):
            return view
        game = game.play(game.to_act, bots[game.to_act](view, rng))
    return None


def size_of_an_endgame(seed):
    if (view := first_endgame_view(seed)) is None:
        return []
    unlimited = evolve(view, rules=nostra.STANDARD)
    facts = [("solved with no limit", solved_round(unlimited) is not None)]
    facts.append(("solved with a limit of 200", is_solved := solved_round(view) is not None))
    if not is_solved:
        guessed = evaluate(view)
        solution_of.cache_clear()
        with patch.object(budget, "_MOST_WORK", inf):
            pairs = zip(guessed, evaluate(view), strict=True)
        facts += [("an estimate", (guess.chance - exact.chance) ** 2) for guess, exact in pairs]
    return facts


def sizes(pool):
    """Find how many endgames are small enough to solve, and how good the estimates of the rest
    are."""
    facts = facts_of(pool, size_of_an_endgame, 1000)
    tell_roots({"an estimate": facts.pop("an estimate")})
    tell(facts)


def some_windows(seed):
    """The squared error of each special's gain, less what the playouts' own luck adds to it."""
    game, facts = play_game((master_bot, master_bot), seed=seed, rules=SHORT), []
    views = [view for _, view in turns_in(game) if view.phase is Phase.SPECIAL]
    rng = Random(seed)
    for view in (view for view in views if not is_endgame(view) and rng.random() < 1 / 8):
        *specials, passing = evaluate(view)
        *played, passed = playouts(view, view.legal_actions, seed)
        stage = "late" if view.seats[view.viewer].draw_pile_size < 3 else "early"
        for advice, shares in zip(specials, played, strict=True):
            gains = shares - passed
            square = (advice.chance - passing.chance - gains.mean()) ** 2 - gains.var() / len(gains)
            facts += [("a special's gain", square), (f"a special's gain, {stage}", square)]
    return facts


def gains(pool):
    tell_roots(facts_of(pool, some_windows, 130))


def some_mistakes(seed):
    """Whether playouts find each to be none: no worse than the hint."""
    rng, facts = Random(seed), []
    game = play_game(
        (rng.choice([heuristic_bot] * 3 + [random_bot]), master_bot), seed=seed, rules=SHORT
    )
    for remark in review(game):
        view = game.at(remark.step).view(remark.player)
        if remark.is_mistake and remark.hint.basis is Basis.MASTER and rng.random() < 1 / 2:
            taken, better = playouts(view, (remark.action, remark.hint.action), seed)
            loss = (better - taken).mean()
            facts += [("no mistake", loss <= 0), ("cost less than a point", loss < 0.01)]
    return facts


def mistakes(pool):
    tell(facts_of(pool, some_mistakes, 100))


if __name__ == "__main__":
    run(endgames, sizes, gains, mistakes)
