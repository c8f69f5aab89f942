"""What the measurements of the bots share."""

import multiprocessing
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import fmean, stdev

from nostra import Rules

FIRST_SEED = 3 * 10**9  # No seed from here on was used for tuning.
SHORT = Rules(max_rounds=40)  # Or a few stalls would outweigh all other games.


def run(*parts):
    """Those that the command line names, or all."""
    # JAX does not survive a fork.
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for part in parts:
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(pool)


def each_seed(pool, work, count):
    return list(pool.map(work, range(FIRST_SEED, FIRST_SEED + count), chunksize=5))


def facts_of(pool, work, count):
    """`work` gives named numbers. For each name, this gives a list of them for each seed."""
    found = defaultdict(lambda: defaultdict(list))
    for index, facts in enumerate(each_seed(pool, work, count)):
        for name, value in facts:
            found[name][index].append(value)
    return {name: list(by_seed.values()) for name, by_seed in sorted(found.items())}


def mean_and_margin(groups):
    """The margin is that of a 95% interval. Numbers from one seed need not be independent."""
    mean, size = fmean(value for group in groups for value in group), fmean(map(len, groups))
    gaps = [(sum(group) - mean * len(group)) / size for group in groups]
    return mean, 1.96 * stdev(gaps) / sqrt(len(gaps)) if len(gaps) > 1 else float("nan")


def tell(facts):
    for name, groups in facts.items():
        mean, margin = mean_and_margin(groups)
        print(f"{name}: {mean:.3f} ± {margin:.3f} of {sum(map(len, groups))}", flush=True)
