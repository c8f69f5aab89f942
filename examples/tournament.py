"""Play a round robin between bots, on this computer's cores or on a Dask cluster."""

import logging
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import combinations
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from nostra import ParseError, Player, Rules
from nostra.bots import UNATTENDED, Bot, SearchBot, heuristic_bot, master_bot, play_game, random_bot

try:
    from matplotlib.figure import Figure
    from tqdm import tqdm
except ModuleNotFoundError as error:
    raise SystemExit(f'{error}. Run: pip install ".[examples]"') from None

BOTS: dict[str, Bot] = {
    "master": master_bot,
    "search": SearchBot(),
    "heuristic": heuristic_bot,
    "random": random_bot,
}

# For each pair of bots, the results list the first bot's score on each deal.
Results = dict[tuple[str, str], list[float]]


def play_deal(bot: Bot, rival: Bot, seed: int, rules: Rules = UNATTENDED) -> float:
    """Play one deal from both seats, which cancels much of the luck. Return the bot's score, from 0
    to 1."""
    wins = 0.0
    for seat, bots in (Player.A, (bot, rival)), (Player.B, (rival, bot)):
        result = play_game(bots, seed=seed, rules=rules).result
        winner = result.winner if result else None
        if winner is None:
            wins += 0.5
        elif winner is seat:
            wins += 1
    return wins / 2


def round_robin(
    bots: Mapping[str, Bot], seeds: range, executor: Executor, rules: Rules = UNATTENDED
) -> Results:
    """Let every bot play every other. Each deal has its own seed, so the number of workers does not
    affect the results."""
    tasks = {
        (one, other): [
            executor.submit(play_deal, bots[one], bots[other], seed, rules) for seed in seeds
        ]
        for one, other in combinations(bots, 2)
    }
    everything = [task for deals in tasks.values() for task in deals]
    for task in tqdm(as_completed(everything), total=len(everything), unit="deal", disable=None):
        task.result()  # This raises any error of a bot, which stops the tournament at once.
    return {pair: [task.result() for task in deals] for pair, deals in tasks.items()}


def interval(shares: list[float]) -> tuple[float, float, float]:
    """Return the mean and its 95% Wilson interval, which is valid even if one bot wins every
    game."""
    mean, z = fmean(shares), 1.96
    # The two games of a deal are not independent. So we work out how many independent games would
    # give the same variance.
    spread = stdev(shares) ** 2
    games = len(shares) * (mean * (1 - mean) / spread if spread else 1)
    middle = (mean + z**2 / (2 * games)) / (1 + z**2 / games)
    half = z * sqrt(mean * (1 - mean) / games + z**2 / (4 * games**2)) / (1 + z**2 / games)
    return mean, max(min(middle - half, mean), 0), min(max(middle + half, mean), 1)


def table(results: Results) -> Iterator[str]:
    yield f"{'Bot':12}{'Against':12}{'Score':>7}   95% interval"
    for (one, other), shares in results.items():
        mean, low, high = interval(shares)
        yield f"{one:12}{other:12}{mean:7.1%}   {low:.1%} to {high:.1%}"


def plot(results: Results, path: Path) -> None:
    figure = Figure(figsize=(7, 1.2 + 0.45 * len(results)), layout="constrained")
    axes = figure.subplots()
    for (one, other), shares in reversed(results.items()):
        mean, low, high = (100 * share for share in interval(shares))
        error = [[mean - low], [high - mean]]
        axes.barh(f"{one} against {other}", mean, 0.6, xerr=error, capsize=4, color="#5aa58d")
    axes.axvline(50, color="grey", linestyle="dashed")
    axes.set(xlim=(0, 100), xlabel="Games won (%), draws counting half, with 95% intervals")
    figure.savefig(path)


@contextmanager
def workers(count: int | None, scheduler: str | None) -> Iterator[Executor]:
    if scheduler is None:
        pool = ProcessPoolExecutor(count)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
        return
    try:
        from distributed import Client
    except ModuleNotFoundError as error:
        raise SystemExit(f'{error}. Run: pip install ".[cluster]"') from None
    # Dask would log a traceback for each lost task. We report the cause in one line instead.
    logging.disable(logging.CRITICAL)
    with Client(scheduler) as client:  # type: ignore[no-untyped-call]
        try:
            yield client.get_executor()
        except (CancelledError, OSError, RuntimeError) as error:
            if isinstance(error, CancelledError) or client.status != "running":
                raise OSError(f"the scheduler at {scheduler} went away") from None
            raise


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=list(BOTS))
    parser.add_argument("--deals", type=int, default=20, help="each is played from both seats")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule; repeat for more",
    )
    parser.add_argument("--workers", type=int, help="processes; default: one for each core")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="use this Dask cluster instead")
    parser.add_argument("--plot", type=Path, default="tournament.png", metavar="FILE")
    flags = parser.parse_args()
    if len(set(flags.bots)) < 2 or flags.deals < 2:
        parser.error("a tournament needs at least two bots and two deals")
    if flags.seed < 0 or (flags.workers is not None and flags.workers < 1):
        parser.error("--seed must be 0 or more, and --workers 1 or more")
    try:
        rules = Rules.parse(*flags.rule)
    except ParseError as error:
        parser.error(f"--rule: {error}")

    seeds = range(flags.seed, flags.seed + flags.deals)
    try:
        with workers(flags.workers, flags.scheduler) as executor:
            bots = {name: BOTS[name] for name in flags.bots}
            results = round_robin(bots, seeds, executor, rules)
        print(*table(results), sep="\n")
        plot(results, flags.plot)
    except (OSError, ValueError) as error:
        raise SystemExit(f"{parser.prog}: {error}") from None
    print(f"The plot is in {flags.plot}.")


if __name__ == "__main__":
    main()
