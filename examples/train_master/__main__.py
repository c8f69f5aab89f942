"""Train the master by self-play, or train an opponent that tries to exploit it."""

from argparse import ArgumentParser, Namespace
from hashlib import sha256
from pathlib import Path

try:
    import numpy as np
    from tqdm import tqdm

    from . import learning
except ModuleNotFoundError as error:
    raise SystemExit(f'{error}. Run: pip install ".[train]"') from None

from .arrays import Array
from .chances import train_chances
from .endgames import solved_endgames
from .learning import GAMES, STEPS, Network, Samples, choose
from .run import Run
from .tables import Look
from .weights import SHIPPED, read, write

TRAINED = Path("build/master.weights")
SEAT = np.arange(GAMES) % 2  # This is the exploiter's seat in each game of the batch.
# An exploiter is an agent that is trained to beat the master. During this fraction of its training,
# at the start, only its critic (the value network) is updated, and its policy stays fixed.
WARM_UP = 0.06


def mark_of(policy: Network) -> str:
    """Return a hash of the policy's weights. We put it in the name of each checkpoint, so that a
    checkpoint made with one policy is never loaded for another."""
    return sha256(b"".join(part.tobytes() for layer in policy for part in layer)).hexdigest()[:8]


def train_policy(flags: Namespace) -> Network:
    networks = learning.new_networks(np.random.default_rng(flags.seed), flags.hidden)
    run, everyone = Run("policy", flags, flags.millions, networks), np.ones(GAMES, bool)

    def players(look: Look) -> tuple[Array, Array, Array]:
        choices, logs = choose(run.networks["policy"], look.features, look.legal, run.luck())
        return choices, logs, everyone

    for progress in run.progress():
        samples, _ = run.play(players)
        run.learn(learning.policy_loss, samples, 8e-3 * (1 - progress), 0.03 - 0.025 * progress)
    return run.networks["policy"]


def train_exploiter(flags: Namespace) -> None:
    master = read(flags.weights.read_bytes())["policy"]
    hidden = [len(biases) for _, biases in master[:-1]]
    networks = learning.new_networks(np.random.default_rng(flags.seed), hidden) | {"policy": master}
    run = Run(f"exploiter-{mark_of(master)}", flags, flags.millions, networks)
    scores: list[Array] = []

    def players(look: Look) -> tuple[Array, Array, Array]:
        theirs, _ = choose(master, look.features, look.legal, run.luck(), as_shipped=True)
        mine, logs = choose(
            run.networks["policy"], look.features, look.legal, run.luck(), as_shipped=final
        )
        own = look.to_act == SEAT
        return np.where(own, mine, theirs), logs, own

    def play() -> Samples:
        samples, rewards = run.play(players)
        results = learning.for_player(SEAT, rewards)[~np.isnan(rewards)]
        scores.append((1 + results) / 2)
        return samples

    def report(when: str) -> None:
        games = np.concatenate(scores)
        error = 1.96 * games.std() / len(games) ** 0.5 if len(games) else np.nan
        score = games.sum() / max(len(games), 1)
        tqdm.write(f"{when}: the exploiter scores {score:.1%} ± {error:.1%}")
        scores.clear()

    final = False
    for progress in run.progress():
        samples = play()
        if progress < WARM_UP:
            samples = samples._replace(own=np.zeros_like(samples.own))
        run.learn(learning.policy_loss, samples, 6e-4 * (1 - progress), 0.005 * (1 - progress))
        if (run.done + 1) % max(run.rounds // 5, 1) == 0:
            report(f"Up to {(run.done + 1) * GAMES * STEPS / 1e6:.0f} million decisions")
    final = True
    scores.clear()
    for _ in range(min(run.rounds * 4, 50)):
        play()
    report("Trained, in further games")


def main() -> None:
    parser = ArgumentParser(prog="python -m examples.train_master", description=__doc__)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--exploit", action="store_true", help="train against the frozen weights")
    what.add_argument(
        "--keep-policy",
        action="store_true",
        help="train only the chances, for the package's policy",
    )
    parser.add_argument(
        "--millions", type=float, help="of decisions; default: 280, or 50 to exploit"
    )
    parser.add_argument("--endgames", type=int, default=140_000, help="how many to solve")
    parser.add_argument(
        "--hidden",
        type=int,
        nargs="+",
        default=[160, 128, 128],
        metavar="UNITS",
        help="of a new policy",
    )
    parser.add_argument("--seed", type=int, default=0)
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--weights",
        type=Path,
        help=f"to write, or to exploit; default: {TRAINED}, or the package's",
    )
    where.add_argument("--ship", action="store_true", help="replace the package's own weights")
    parser.add_argument("--checkpoints", type=Path, default="build/checkpoints", metavar="FOLDER")
    flags = parser.parse_args()
    if flags.millions is None:
        flags.millions = 50 if flags.exploit else 280
    if not 0 < flags.millions < 1e9 or flags.seed < 0 or min(flags.endgames, *flags.hidden) < 1:
        parser.error("--millions, --endgames and --hidden must be above 0, and --seed 0 or more")
    if flags.weights is None:
        flags.weights = SHIPPED if flags.exploit or flags.ship else TRAINED
    if flags.exploit and not flags.weights.is_file():
        parser.error(f"--weights: cannot find {flags.weights}")
    for folder in flags.checkpoints, flags.weights.parent:
        folder.mkdir(parents=True, exist_ok=True)
    if flags.exploit:
        train_exploiter(flags)
    else:
        policy = read(SHIPPED.read_bytes())["policy"] if flags.keep_policy else train_policy(flags)
        mark = mark_of(policy)
        solved = solved_endgames(f"endgames-{mark}", flags, policy)
        chances = train_chances(f"chances-{mark}-{flags.endgames}", flags, policy, solved)
        write({"policy": policy, **chances}, flags.weights)
        print(f"The weights are in {flags.weights}.")


if __name__ == "__main__":
    main()
