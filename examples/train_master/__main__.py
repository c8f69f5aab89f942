"""Train the master by self-play, or an opponent that tries to exploit it."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

try:
    import jax
    import numpy as np
    from tqdm import tqdm

    from . import learning
except ModuleNotFoundError as error:
    raise SystemExit(f'{error}. Run: pip install ".[train]"') from None

from nostra.bots import _network
from nostra.bots._features import CHOICES, FEATURES

from .learning import GAMES, MINIBATCH, STEPS, Network, Networks, Players, Samples, choose
from .tables import Array, Look, Tables

SHIPPED = Path(_network.__file__).with_name("master.weights")
SEAT = np.arange(GAMES) % 2  # The exploiter's.
WARM_UP = 0.06  # For this share of its time, an exploiter only trains its critic.


class Run:
    """One stage of training. It goes on from its checkpoint, if there is one."""

    def __init__(self, name: str, flags: Namespace, millions: float, networks: Networks) -> None:
        self.name, self.networks, self.memory = name, networks, learning.OPTIMIZER.init(networks)
        self.rounds, self.done = max(round(millions * 1e6 / GAMES / STEPS), 1), 0
        self.checkpoint = flags.checkpoints / f"{name}-{flags.seed}-{millions:g}.npz"
        if self.checkpoint.exists():
            leaves, shape = jax.tree.flatten(self.parts())
            with np.load(self.checkpoint) as saved:
                if [part.shape for part in saved.values()] != list(map(np.shape, leaves)):
                    raise SystemExit(f"{self.checkpoint} holds networks of other sizes")
                self.networks, self.memory, done = jax.tree.unflatten(shape, saved.values())
            self.done = int(done)
        self.rng = np.random.default_rng([flags.seed, self.done, *name.encode()])
        self.tables = Tables(GAMES, int(self.rng.integers(2**62)))

    def parts(self) -> tuple[Any, ...]:
        return self.networks, self.memory, self.done

    def luck(self) -> Array:
        return self.rng.random(GAMES, np.float32)

    def progress(self) -> Iterator[float]:
        """From 0 towards 1."""
        for index in tqdm(
            range(self.done, self.rounds),
            desc=self.name,
            total=self.rounds,
            initial=self.done,
            unit=" decisions",
            unit_scale=GAMES * STEPS,
            disable=None,
        ):
            yield index / self.rounds
            self.done = index + 1
            if self.done % 50 == 0 or self.done == self.rounds:
                self.save()

    def save(self) -> None:
        spare = self.checkpoint.with_suffix(".new.npz")
        np.savez(spare, *jax.tree.leaves(self.parts()))
        spare.replace(self.checkpoint)

    def play(self, players: Players, *, cut: bool = False) -> tuple[Samples, Array]:
        return learning.play(self.tables, self.networks["critic"], players, cut=cut)

    def learn(self, loss: Any, samples: Samples, rate: float, bonus: float = 0.0) -> None:
        for start in self.rng.permutation(np.arange(0, GAMES * STEPS, MINIBATCH)):
            part = Samples(*(column[start : start + MINIBATCH] for column in samples))
            self.networks, self.memory = learning.learn(
                loss, self.networks, self.memory, part, rate, bonus
            )


def train_policy(flags: Namespace) -> Networks:
    networks = learning.new_networks(np.random.default_rng(flags.seed), flags.hidden)
    run, everyone = Run("policy", flags, flags.millions, networks), np.ones(GAMES, bool)

    def players(look: Look) -> tuple[Array, Array, Array]:
        choices, logs = choose(run.networks["policy"], look.features, look.legal, run.luck())
        return choices, logs, everyone

    for progress in run.progress():
        samples, _ = run.play(players)
        run.learn(learning.policy_loss, samples, 8e-3 * (1 - progress), 0.03 - 0.025 * progress)
    return run.networks


def train_advice(flags: Namespace, policy: Network, critic: Network) -> Network:
    """The chance of winning after each choice, if the master plays on for both."""
    # It starts from the policy's hidden layers, which already know the game.
    head = learning.new_network(np.random.default_rng(flags.seed), flags.hidden[-1], CHOICES)
    run = Run("advice", flags, flags.millions / 8, {"advice": policy[:-1] + head, "critic": critic})

    def players(look: Look) -> tuple[Array, Array, Array]:
        choices, logs = choose(policy, look.features, look.legal, run.luck(), as_shipped=True)
        strays = run.luck() < learning.EXPLORATION
        anything = np.where(look.legal, run.rng.random(look.legal.shape), -np.inf).argmax(1)
        return np.where(strays, anything, choices), logs, ~strays

    for progress in run.progress():
        samples, _ = run.play(players, cut=True)
        run.learn(learning.advice_loss, samples, 5e-3 * (1 - progress))
    return run.networks["advice"]


def train_exploiter(flags: Namespace) -> None:
    data = flags.weights.read_bytes()
    master = read(data)["policy"]
    hidden = [len(biases) for _, biases in master[:-1]]
    networks = learning.new_networks(np.random.default_rng(flags.seed), hidden) | {"policy": master}
    run = Run(f"exploiter-{sha256(data).hexdigest()[:8]}", flags, flags.millions, networks)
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
        run.learn(learning.policy_loss, samples, 3e-3 * (1 - progress), 0.01 * (1 - progress))
        if (run.done + 1) % max(run.rounds // 5, 1) == 0:
            report(f"Up to {(run.done + 1) * GAMES * STEPS / 1e6:.0f} million decisions")
    final = True
    scores.clear()
    for _ in range(min(run.rounds * 4, 50)):
        play()
    report("Trained, in further games")


def read(data: bytes) -> Networks:
    """In the file, each unit is a row of its weights and then its bias."""
    networks = {}
    for name, layers in _network.read_networks(data).items():
        arrays = [np.array(layer, np.float32) for layer in layers]
        networks[name] = [(units[:, :-1].T, units[:, -1]) for units in arrays]
    return networks


def write(networks: Networks, path: Path) -> None:
    sizes, body = {}, b""
    for name, network in networks.items():
        sizes[name] = [FEATURES, *(len(biases) for _, biases in network)]
        for weights, biases in network:
            body += np.column_stack([weights.T, biases]).astype("<f2").tobytes()
    path.write_bytes(f"{json.dumps(sizes)}\n".encode() + body)


def main() -> None:
    parser = ArgumentParser(prog="python -m examples.train_master", description=__doc__)
    parser.add_argument("--exploit", action="store_true", help="train against the frozen weights")
    parser.add_argument(
        "--millions", type=float, help="of decisions; default: 180, or 50 to exploit"
    )
    parser.add_argument("--hidden", type=int, nargs="+", default=[128, 96, 96], metavar="UNITS")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--weights", type=Path, default=SHIPPED, help="default: the package's own")
    parser.add_argument("--checkpoints", type=Path, default="build/checkpoints", metavar="FOLDER")
    flags = parser.parse_args()
    if flags.millions is None:
        flags.millions = 50 if flags.exploit else 180
    if not 0 < flags.millions < 1e9 or flags.seed < 0 or min(flags.hidden) < 1:
        parser.error("--millions and --hidden must be above 0, and --seed 0 or more")
    if flags.exploit and not flags.weights.is_file():
        parser.error(f"--weights: cannot find {flags.weights}")
    if not flags.weights.parent.is_dir():
        parser.error(f"--weights: cannot find {flags.weights.parent}")
    flags.checkpoints.mkdir(parents=True, exist_ok=True)
    if flags.exploit:
        train_exploiter(flags)
    else:
        networks = train_policy(flags)
        advice = train_advice(flags, networks["policy"], networks["critic"])
        write({"policy": networks["policy"], "advice": advice}, flags.weights)
        print(f"The weights are in {flags.weights}.")


if __name__ == "__main__":
    main()
