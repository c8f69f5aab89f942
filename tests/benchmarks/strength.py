"""The bots' strength and speed: ``python -m tests.benchmarks.strength [PART ...]``."""

import resource
import time
from statistics import fmean, median

from nostra import Game, Pass, Phase, Play, Player, Rules, parse_state, view_of
from nostra.bots import LEVELS, heuristic_bot, hint, master_bot, match, play_game, report, review
from nostra.bots._master.solver import solution_of

from .baseline import honest
from .measuring import FIRST_SEED, run

HOUSES = [
    *({"max_rounds": rounds} for rounds in (1, 2, 4, 12)),
    {"brothers": 4},
    {"hand_size": 1},
    {"plus_cards": 0, "minus_cards": 0, "swap_cards": 0},
    {"special_window": "sealed"},
]
SIX_SPECIALS = (
    "R{}A_K2N4K6.0.K1N3K3N6N8K8N9K11N12.PlusMinusSwap_"
    "K5K7K10.0.N1N2K4N5N7K9N10N11K12.PlusMinusSwap_0_0{}"
)
HARDEST = {
    "no limit": SIX_SPECIALS.format(10, ""),
    "round 10 of 200": SIX_SPECIALS.format(10, "_max-rounds-200"),
    "round 18 of 30": SIX_SPECIALS.format(18, "_max-rounds-30"),
    "round 18 of 30, sealed": SIX_SPECIALS.format(18, "_special-window-sealed.max-rounds-30"),
    "round 28 of 30": SIX_SPECIALS.format(28, "_max-rounds-30"),
    "round 10 of a million": SIX_SPECIALS.format(10, "_max-rounds-1000000"),
}


def measured(pool, bot, rival, deals, **house):
    outcome = match((bot, rival), deals=deals, seed=FIRST_SEED, rules=Rules(**house), executor=pool)
    assert not outcome.failures, outcome.failures
    return "{:.1%} ({:.1%} to {:.1%})".format(outcome.score, *outcome.interval)


def levels(pool, one, other, deals):
    score = measured(pool, LEVELS[one], LEVELS[other], deals)
    print(f"{one} against {other}, {deals} deals: {score}", flush=True)


def medium(pool):
    levels(pool, "medium", "easy", 500)


def master(pool):
    levels(pool, "master", "medium", 1000)


def search(pool):
    levels(pool, "master", "hard", 80)


def houses(pool):
    for house in HOUSES:
        deals = 100 if house.get("max_rounds", 200) > 4 else 500
        score = measured(pool, heuristic_bot, honest, deals, **house)
        print(f"{house}: medium against honest {score}", flush=True)


def sealed(pool):
    score = measured(pool, master_bot, heuristic_bot, 150, special_window="sealed")
    print(f"sealed: master against medium {score}")


def timed(function, spent):
    def call(*arguments):
        began = time.process_time()
        result = function(*arguments)
        spent.append(time.process_time() - began)
        return result

    return call


def times(_):
    """Each bot plays the heuristic, whose moves in the same games are the unit."""
    for name, games in ("hard", 10), ("master", 200):
        spent, unit = [], []
        for seed in range(FIRST_SEED, FIRST_SEED + games):
            play_game((timed(LEVELS[name], spent), timed(heuristic_bot, unit)), seed=seed)
        ratios = (figure(spent) / fmean(unit) for figure in (fmean, median, max))
        print(name, "{:.1f} on average, {:.1f} the median, {:.0f} at most".format(*ratios), end="")
        print(f"; the unit is {fmean(unit) * 1e3:.2f} ms")
    spent = []
    for seed in range(FIRST_SEED, FIRST_SEED + 100):
        timed(review, spent)(play_game((heuristic_bot, heuristic_bot), seed=seed))
    print(f"review: {fmean(spent):.2f} s on average, {max(spent):.2f} s at most")


def medium_move():
    """Return the mean time of the heuristic's moves in 20 games."""
    spent = []
    for seed in range(FIRST_SEED, FIRST_SEED + 20):
        play_game([timed(heuristic_bot, spent)] * 2, seed=seed)
    return fmean(spent)


def hardest(_):
    """Time a hint in the largest endgames, and a report on a long stall in one of them."""
    medium_move()  # This fills the heuristic's caches.
    for name, line in HARDEST.items():
        state, ratios = parse_state(line), []
        for _ in range(5):
            solution_of.cache_clear()
            advice = timed(hint, spent := [])(view_of(state, state.to_act))
            ratios.append(spent[0] / medium_move())
        print(f"six specials, {name}: {median(ratios):.0f} for a hint that is {advice.basis}")
    for rounds in 50, 100, 200:
        start = parse_state(SIX_SPECIALS.format(10, f"_max-rounds-{rounds}"))
        game = Game.new(seed=0, start=start)
        while not game.is_over:
            game = game.play(game.to_act, stalling_action(game.view(game.to_act)))
        solution_of.cache_clear()
        timed(report, spent := [])(game)
        print(f"a report on a stall until round {rounds}: {spent[0] / medium_move():.0f}")


def stalling_action(view):
    """Both players are wrong with their youngest brothers in `SIX_SPECIALS`, and then pass."""
    if view.phase is Phase.SPECIAL:
        return Pass()
    return Play(min(view.hand), "older" if view.viewer is Player.A else "younger")


def memory(_):
    for games in range(1, 10_001):
        play_game((master_bot, heuristic_bot), seed=FIRST_SEED + games)
        if games % 1000 == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            print(f"after {games} games: {peak // 1024} MB at the peak", flush=True)


if __name__ == "__main__":
    run(times, hardest, medium, master, search, houses, sealed, memory)
