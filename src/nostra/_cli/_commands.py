"""This module runs the subcommand that the flags name."""

import json
from argparse import Namespace

from nostra import Player, Rules, open_view
from nostra._values.extras import needs_extra
from nostra._words.voice import Voice
from nostra.bots import heuristic_bot, play_game
from nostra.json import schema_bundle

from ._archive import read_game
from ._conform import conform
from ._deck import write_deck
from ._files import FileError, SaveFile, write_text
from ._judge import settle
from ._match import play_match
from ._pipe import serve
from ._play import play, seat_in
from ._review import WordedReport
from ._review_page import page_of
from ._signals import exiting_cleanly
from ._terminal import Terminal, say


def run(flags: Namespace) -> None:
    commands = {
        "demo": _demo,
        "play": play,
        "replay": _replay,
        "review": _review,
        "match": _match,
        "judge": settle,
        "print": write_deck,
        "engine": _engine,
        "schema": _schema,
        "conform": _conform,
        "prove": _prove,
    }
    commands[flags.command](flags)


def _demo(flags: Namespace) -> None:
    voice = Voice(flags.language)
    rules = Rules.parse(*flags.rule)
    game = play_game((heuristic_bot, heuristic_bot), seed=flags.seed, rules=rules)
    if flags.save:
        SaveFile(flags.save).claim(game, overwrite=flags.overwrite)
    print(voice("command.seed", seed=game.seed))
    Terminal(voice).narrate(game.events(None))


def _replay(flags: Namespace) -> None:
    game, tags = read_game(flags.file, flags.game)
    voice = Voice(flags.language)
    terminal = Terminal(voice)
    viewer = Player[flags.viewer] if flags.viewer else None
    for name, value in tags.items():
        say(voice("table.labelled", label=voice.quoted(name), value=voice.quoted(value)))
    terminal.narrate(game.open_events() if flags.open else game.events(viewer))
    if flags.open:
        terminal.show(open_view(game.state, viewer))
    elif not game.is_over:
        terminal.show(game.view(viewer))


def _review(flags: Namespace) -> None:
    game, tags = read_game(flags.file, flags.game)
    names = ["A", "B"]
    if not game.is_over and not flags.open:
        why = "the game is not over, and a review shows both hands; add --open to see them"
        raise FileError("review", flags.file, why)
    if "level" in tags:  # Only a game between a person and a bot has this tag.
        person = seat_in(tags)
        names[person.other] = Voice(flags.language)("command.bot")
    names = [tags.get(player.name, names[player]) for player in Player]
    review = WordedReport(game, Voice(flags.language, names))
    if flags.html:
        write_text(flags.html, page_of(review), overwrite=flags.overwrite, keep=flags.file)
    for line in review.lines():
        say(line)


def _match(flags: Namespace) -> None:
    with exiting_cleanly():
        play_match(flags)


def _engine(_: Namespace) -> None:
    serve()


def _schema(_: Namespace) -> None:
    print(json.dumps(schema_bundle(), indent=2))


def _conform(flags: Namespace) -> None:
    with exiting_cleanly():
        conform(flags)


def _prove(flags: Namespace) -> None:
    # We import this only now, since it needs an extra, and Z3 is slow to load.
    try:
        with needs_extra("spec"):
            from ._prove import prove
    except ModuleNotFoundError as error:
        raise SystemExit(f"nostra: {error}") from None
    prove(flags)
