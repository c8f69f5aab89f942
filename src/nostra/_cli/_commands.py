"""What each command does."""

from argparse import Namespace
from random import Random

from nostra import Game, Player, RoundStarted, Rules
from nostra.bots import heuristic_bot, play_game

from ._arguments import LEVELS
from ._files import SaveFile
from ._terminal import Terminal
from ._words import WORDS

_PERSON = Player.A


def run(flags: Namespace) -> None:
    {"demo": _demo, "play": _play, "replay": _replay}[flags.command](flags)


def _demo(flags: Namespace) -> None:
    terminal = Terminal(flags.language)
    # Nobody is there to stop two bots that stall.
    rules = Rules(**{"max_rounds": 200, **dict(flags.rule)})
    game = play_game((heuristic_bot, heuristic_bot), seed=flags.seed, rules=rules)
    if flags.save:
        SaveFile(flags.save).claim(game, overwrite=flags.overwrite)
    print(terminal.words.seed.format(seed=game.seed))
    terminal.narrate(game.events(None))


def _play(flags: Namespace) -> None:
    terminal = Terminal(flags.language, WORDS[flags.language].names)
    file = SaveFile(flags.resume) if flags.resume else None
    game = file.load() if file else Game.new(seed=flags.seed, rules=Rules(**dict(flags.rule)))
    if flags.save and not (file and file.target == SaveFile(flags.save).target):
        file = SaveFile(flags.save)
    if file:
        file.claim(game, overwrite=flags.overwrite)
    print(terminal.words.welcome)
    told = _start_of_round(game) if flags.resume else 0
    while True:
        news = game.events(_PERSON, since=told)
        terminal.narrate(news)
        told += len(news)
        if (player := game.to_act) is None:
            return
        if player is not _PERSON:
            # Seeded by the step, so that a resumed game goes on as it would have.
            rng = Random(f"{game.seed}:{game.step}")
            game = game.play(player, LEVELS[flags.level](game.view(player), rng))
        elif action := terminal.ask(game.view(player)):
            game = game.play(player, action)
        else:
            print(terminal.words.goodbye)
            return
        if file:
            file.keep(game)


def _start_of_round(game: Game) -> int:
    events = enumerate(game.events(None))
    return max((index for index, event in events if isinstance(event, RoundStarted)), default=0)


def _replay(flags: Namespace) -> None:
    terminal, game = Terminal(flags.language), SaveFile(flags.file).load()
    viewer = Player[flags.viewer] if flags.viewer else None
    terminal.narrate(game.events(viewer))
    if not game.is_over:
        terminal.show(game.view(viewer))
