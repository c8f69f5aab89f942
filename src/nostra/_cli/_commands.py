"""What each command does."""

from argparse import Namespace
from random import Random

from nostra import Game, Player, Rules
from nostra.bots import play_game, random_bot

from ._terminal import Terminal
from ._words import WORDS

_PERSON = Player.A


def run(flags: Namespace) -> None:
    {"demo": _demo, "play": _play}[flags.command](flags)


def _demo(flags: Namespace) -> None:
    terminal = Terminal(flags.language)
    # Nobody is there to stop two bots that stall.
    rules = Rules(**{"max_rounds": 200, **dict(flags.rule)})
    game = play_game((random_bot, random_bot), seed=flags.seed, rules=rules)
    print(terminal.words.seed.format(seed=game.seed))
    terminal.narrate(game.events(None))


def _play(flags: Namespace) -> None:
    terminal = Terminal(flags.language, WORDS[flags.language].names)
    game = Game.new(seed=flags.seed, rules=Rules(**dict(flags.rule)))
    print(terminal.words.welcome)
    told = 0
    while True:
        news = game.events(_PERSON, since=told)
        terminal.narrate(news)
        told += len(news)
        if (player := game.to_act) is None:
            return
        if player is not _PERSON:
            game = game.play(
                player, random_bot(game.view(player), Random(f"{game.seed}:{game.step}"))
            )
        elif action := terminal.ask(game.view(player)):
            game = game.play(player, action)
        else:
            print(terminal.words.goodbye)
            return
