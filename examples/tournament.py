"""Play a round robin between bots, on this computer's cores or on a Dask cluster."""

import logging
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from nostra import ParseError, Rules
from nostra.bots import Bot, Match, SearchBot, heuristic_bot, master_bot, match, random_bot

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

Results = dict[tuple[str, str], Match]


def round_robin(
    bots: Mapping[str, Bot], deals: int, seed: int, executor: Executor, rules: Rules
) -> Results:
    """Let every bot play a match against every other. All the matches have the same deals."""
    pairs = list(combinations(bots, 2))
    with tqdm(total=2 * deals * len(pairs), unit="game", disable=None) as bar:
        return {
            (one, other): match(
                (bots[one], bots[other]),
                deals=deals,
                seed=seed,
                rules=rules,
                executor=executor,
                on_game=lambda game, failure: bar.update(),
            )
            for one, other in pairs
        }


def table(results: Results) -> Iterator[str]:
    yield f"{'Bot':12}{'Against':12}{'Score':>7}   95% interval"
    for (one, other), outcome in results.items():
        low, high = outcome.interval
        yield f"{one:12}{other:12}{outcome.score:7.1%}   {low:.1%} to {high:.1%}"
    for names, outcome in results.items():
        causes = Counter((names[failure.bot], failure.cause) for failure in outcome.failures)
        for (name, cause), count in causes.items():
            yield f"In {' against '.join(names)}, {name} forfeited {count} of the games. {cause}"


def plot(results: Results, path: Path) -> None:
    figure = Figure(figsize=(7, 1.2 + 0.45 * len(results)), layout="constrained")
    axes = figure.subplots()
    for (one, other), outcome in reversed(results.items()):
        score, low, high = (100 * share for share in (outcome.score, *outcome.interval))
        error = [[score - low], [high - score]]
        axes.barh(f"{one} against {other}", score, 0.6, xerr=error, capsize=4, color="#5aa58d")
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
    parser.add_argument("--seed", type=int, default=0, help="fixes all the deals")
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
    if len(set(flags.bots)) < 2 or flags.deals < 1:
        parser.error("a tournament needs at least two bots and one deal")
    if flags.workers is not None and flags.workers < 1:
        parser.error("--workers must be 1 or more")
    try:
        rules = Rules.parse(*flags.rule)
    except ParseError as error:
        parser.error(f"--rule: {error}")

    try:
        with workers(flags.workers, flags.scheduler) as executor:
            bots = {name: BOTS[name] for name in flags.bots}
            results = round_robin(bots, flags.deals, flags.seed, executor, rules)
        print(*table(results), sep="\n")
        plot(results, flags.plot)
    except (OSError, ValueError) as error:
        raise SystemExit(f"{parser.prog}: {error}") from None
    print(f"The plot is in {flags.plot}.")


if __name__ == "__main__":
    main()
