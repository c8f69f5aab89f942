"""The bots' strength and speed: ``python -m tests.benchmarks.strength [PART ...]``."""

import resource
import time
from functools import partial
from statistics import fmean, median

from examples.tournament import interval, play_deal
from nostra import Rules
from nostra.bots import LEVELS, heuristic_bot, master_bot, play_game, review

from .baseline import honest
from .measuring import FIRST_SEED, each_seed, run

HOUSES = [
    *({"max_rounds": rounds} for rounds in (1, 2, 4, 12)),
    {"brothers": 4},
    {"hand_size": 1},
    {"plus_cards": 0, "minus_cards": 0, "swap_cards": 0},
    {"special_window": "sealed"},
]


def percent(values):
    return "{:.1%} ({:.1%} to {:.1%})".format(*interval(list(values)))


def match(pool, one, other, deals):
    shares = each_seed(pool, partial(play_deal, LEVELS[one], LEVELS[other]), deals)
    print(f"{one} against {other}, {deals} deals: {percent(shares)}", flush=True)


def medium(pool):
    match(pool, "medium", "easy", 500)


def master(pool):
    match(pool, "master", "medium", 1000)


def search(pool):
    match(pool, "master", "hard", 80)


def houses(pool):
    for house in HOUSES:
        rules = Rules(**{"max_rounds": 200} | house)
        deals = 100 if rules.max_rounds > 4 else 500
        shares = each_seed(pool, partial(play_deal, heuristic_bot, honest, rules=rules), deals)
        print(f"{house}: medium against honest {percent(shares)}", flush=True)


def sealed(pool):
    rules = Rules(special_window="sealed")
    shares = each_seed(pool, partial(play_deal, master_bot, heuristic_bot, rules=rules), 150)
    print(f"sealed: master against medium {percent(shares)}")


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


def memory(_):
    for games in range(1, 10_001):
        play_game((master_bot, heuristic_bot), seed=FIRST_SEED + games)
        if games % 1000 == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            print(f"after {games} games: {peak // 1024} MB at the peak", flush=True)


if __name__ == "__main__":
    run(times, medium, master, search, houses, sealed, memory)
