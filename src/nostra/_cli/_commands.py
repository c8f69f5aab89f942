"""What each command does."""

import json
from argparse import Namespace
from random import Random

from nostra import Game, Player, RoundStarted, Rules, open_view
from nostra.bots import LEVELS, heuristic_bot, play_game
from nostra.json import schema_bundle
from nostra.text._language import as_text
from nostra.text._voice import Voice

from ._files import SaveFile, write_page
from ._pipe import serve
from ._review import Review
from ._terminal import Terminal, say


def run(flags: Namespace) -> None:
    games = {"demo": _demo, "play": _play, "replay": _replay, "review": _review}
    (games | {"engine": _engine, "schema": _schema})[flags.command](flags)


def _demo(flags: Namespace) -> None:
    voice = Voice(flags.language)
    # Nobody is there to stop two bots that stall.
    rules = Rules(**{"max_rounds": 200, **dict(flags.rule)})
    game = play_game((heuristic_bot, heuristic_bot), seed=flags.seed, rules=rules)
    if flags.save:
        SaveFile(flags.save).claim(game, overwrite=flags.overwrite)
    print(voice("command.seed", seed=game.seed))
    Terminal(voice).narrate(game.events(None))


def _play(flags: Namespace) -> None:
    game, file, tags = _sit_down(flags)
    level, person = tags.get("level", "medium"), Player.B if tags.get("seat") == "B" else Player.A
    voice = Voice(flags.language, [Voice(flags.language)("command.bot")] * 2, you=person)
    terminal = Terminal(voice)
    say(voice("command.welcome"))
    told = _start_of_round(game) if flags.resume else 0
    while True:
        news = game.events(person, since=told)
        terminal.narrate(news)
        told += len(news)
        if (player := game.to_act) is None:
            return
        if player is not person:
            # Seeded by the step, so that a resumed game goes on as it would have.
            rng = Random(f"{game.seed}:{game.step}")
            game = game.play(player, LEVELS[level](game.view(player), rng))
        elif action := terminal.ask(game.view(player)):
            game = game.play(player, action)
        else:
            print(voice("command.goodbye"))
            return
        if file:
            file.keep(game)


def _sit_down(flags: Namespace) -> tuple[Game, SaveFile | None, dict[str, str]]:
    """The game, the file that now holds it, and its tags: the bot's level and the person's seat."""
    file = SaveFile(flags.resume) if flags.resume else None
    if file:
        game, tags = file.load(), file.tags
    elif flags.position:
        game, tags = (
            Game.new(seed=flags.seed, start=flags.position),
            {"seat": flags.position.to_act.name},
        )
    else:
        game, tags = Game.new(seed=flags.seed, rules=Rules(**dict(flags.rule))), {}
    level = flags.level or tags.get("level", "medium")
    if level not in LEVELS:
        raise SystemExit(
            f"nostra: the game's level, {level[:40]!r}, is not one of ours; pass --level"
        )
    if flags.save and not (file and file.target == SaveFile(flags.save).target):
        file = SaveFile(flags.save)
    if flags.level or not flags.resume:  # A file of release 0.1 stays one that it can read.
        tags["level"] = level
    if file:
        file.tags = tags
        file.claim(game, overwrite=flags.overwrite)
    return game, file, tags


def _start_of_round(game: Game) -> int:
    events = enumerate(game.events(None))
    return max((index for index, event in events if isinstance(event, RoundStarted)), default=0)


def _replay(flags: Namespace) -> None:
    voice, file = Voice(flags.language), SaveFile(flags.file)
    terminal, game = Terminal(voice), file.load()
    viewer = Player[flags.viewer] if flags.viewer else None
    for name, value in file.tags.items():
        say(voice("table.labelled", label=as_text(name), value=as_text(value)))
    terminal.narrate(game.open_events() if flags.open else game.events(viewer))
    if flags.open:
        terminal.show(open_view(game.state, viewer))
    elif not game.is_over:
        terminal.show(game.view(viewer))


def _review(flags: Namespace) -> None:
    file, own = SaveFile(flags.file), Voice(flags.language)
    game, names = file.load(), ["A", "B"]
    if "level" in file.tags:  # A person played it against a bot.
        names[file.tags.get("seat") != "B"] = own("command.bot")
    names = [file.tags.get(player.name, names[player]) for player in Player]
    review = Review(game, Voice(flags.language, names))
    if flags.html:
        write_page(flags.html, review.page(), overwrite=flags.overwrite, keep=file)
    for line in review.lines():
        say(line)


def _engine(_: Namespace) -> None:
    serve()


def _schema(_: Namespace) -> None:
    print(json.dumps(schema_bundle(), indent=2))
