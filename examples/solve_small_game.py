"""Solve a tiny game of Nostra, with four cards and one round, using OpenSpiel's CFR+."""

from argparse import ArgumentParser

import nostra.adapters.openspiel  # noqa: F401  (registers the game)

# isort: split
import pyspiel
from open_spiel.python.algorithms import cfr, exploitability

RULES = {"brothers": 2, "max_rounds": 1, "die_faces": 2}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=16)
    iterations = parser.parse_args().iterations

    game = pyspiel.load_game("nostra", RULES)
    solver = cfr.CFRPlusSolver(game)
    print("Iteration  Exploitability")
    for iteration in range(1, iterations + 1):
        solver.evaluate_and_update_policy()
        if iteration.bit_count() == 1 or iteration == iterations:
            # This is what a perfect opponent would gain per game, where a win is 1 and a loss is
            # -1.
            gain = exploitability.exploitability(game, solver.average_policy())
            print(f"{iteration:9}  {gain:.4f}", flush=True)


if __name__ == "__main__":
    main()
