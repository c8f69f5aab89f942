"""This is a complete front end, in which you play against a bot in a terminal."""

from random import Random

from nostra import Action, Game, ParseError, Player, View, why_illegal
from nostra.bots import heuristic_bot
from nostra.text import describe, parse_action, render

NAMES = ("Human", "Bot")


def ask(view: View) -> Action:
    print(render(view, names=NAMES))
    while True:
        try:
            action = parse_action(input(f"Your move ({', '.join(map(str, view.legal_actions))}): "))
        except ParseError as error:
            print(error)
            continue
        reason = why_illegal(view, action)
        if reason is None:
            return action
        print(describe(reason))


def main() -> None:
    game, rng, told = Game.new(), Random(), 0
    while True:
        for event in game.events(Player.A, since=told):
            print(describe(event, names=NAMES))
            told += 1
        if (player := game.to_act) is None:
            return
        view = game.view(player)
        try:
            game = game.play(player, ask(view) if player is Player.A else heuristic_bot(view, rng))
        except (EOFError, KeyboardInterrupt):
            game = game.forfeit(Player.A)


if __name__ == "__main__":
    main()
