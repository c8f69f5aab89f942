"""The bots' strength and speed: ``python -m tests.benchmarks.strength``. About 25 CPU minutes."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from examples.tournament import interval, round_robin, table
from nostra import RoundStarted
from nostra.bots import SearchBot, heuristic_bot, play_game, random_bot

from .baseline import baseline_bot

FIRST_SEED = 10**9  # No seed from here on was used for tuning.
BOTS = {
    "random": random_bot,
    "baseline": baseline_bot,
    "heuristic": heuristic_bot,
    "search": SearchBot(iterations=200),
}
MATCHES = [
    ("heuristic", "random", 2000),
    ("heuristic", "baseline", 2000),
    ("search", "heuristic", 300),
]


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + count)


def self_play(bot, seed):
    """The first leader's share, whether the game was drawn, and its rounds."""
    game = play_game((bot, bot), seed=seed)
    leader = next(event.leader for event in game.events(None) if isinstance(event, RoundStarted))
    winner = game.result.winner
    return (
        0.5 if winner is None else float(winner is leader),
        float(winner is None),
        game.state.round,
    )


def move_times(bot):
    times = []

    def timed(view, rng):
        began = time.process_time()
        action = bot(view, rng)
        times.append(time.process_time() - began)
        return action

    for seed in seeds(40):
        play_game((timed, heuristic_bot), seed=seed)
    return times


def percent(values):
    return "{:.1%} ({:.1%} to {:.1%})".format(*interval(list(values)))


def main():
    for name in "heuristic", "search":
        times = move_times(BOTS[name])
        print(f"{name}: {fmean(times) * 1e3:.1f} ms a move, {max(times) * 1e3:.0f} ms at most")
    with ProcessPoolExecutor() as pool:
        results = {}
        for one, other, deals in MATCHES:
            results |= round_robin({one: BOTS[one], other: BOTS[other]}, seeds(deals), pool)
        print(*table(results), sep="\n")
        for name in "random", "heuristic":
            games = pool.map(partial(self_play, BOTS[name]), seeds(10_000), chunksize=100)
            first, drawn, rounds = zip(*games, strict=True)
            print(
                f"{name} against itself: the first leader scores {percent(first)}, "
                f"{percent(drawn)} are drawn, {fmean(rounds):.1f} rounds on average"
            )


if __name__ == "__main__":
    main()
