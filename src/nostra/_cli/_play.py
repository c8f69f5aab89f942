"""``nostra play`` lets a person play against a bot, and saves their game."""

import os
import shlex
import sys
from argparse import Namespace
from itertools import count
from pathlib import Path
from random import Random

from nostra import Game, Player, RoundStarted, Rules, View
from nostra._words.language import as_text
from nostra._words.voice import Voice
from nostra.bots import LEVELS, UNATTENDED, Basis, evaluate

from ._files import FileError, SaveFile
from ._terminal import Terminal, say


def play(flags: Namespace) -> None:
    sitting = _Sitting(flags)
    try:
        sitting.play()
    except KeyboardInterrupt:
        # We offer to save only if a person is at the keyboard to answer.
        if sys.stdin and sys.stdin.isatty():
            print()
            sitting.leave()
        raise
    sitting.leave()


def seat_in(tags: dict[str, str]) -> Player:
    """Return the person's seat in a saved game against a bot."""
    return Player.B if tags.get("seat") == "B" else Player.A


class _Sitting:
    def __init__(self, flags: Namespace) -> None:
        self.is_resumed = flags.resume is not None
        # The tags are notes in the saved game. We use them to remember the bot's level and the
        # person's seat.
        self.game, self.file, self.tags = _sit_down(flags)
        self.person = seat_in(self.tags)
        bot = Voice(flags.language)("command.bot")
        self.voice = Voice(flags.language, (bot, bot), you=self.person)
        self.terminal = Terminal(self.voice)
        self.expects_the_master = self.tags.get("level") == "master"

    def play(self) -> None:
        """Play until the game is over, or the person leaves."""
        say(self.voice("command.welcome"))
        told = _start_of_round(self.game) if self.is_resumed else 0
        while True:
            news = self.game.events(self.person, since=told)
            self.terminal.narrate(news)
            told += len(news)
            if (player := self.game.to_act) is None:
                return
            view = self.game.view(player)
            if player is self.person:
                self._name_a_stand_in(view)
                action = self.terminal.ask(view)
            else:
                # The seed depends only on the game and the step, so that saving and resuming does
                # not change the bot's moves.
                rng = Random(f"{self.game.seed}:{self.game.step}")
                action = LEVELS[self.tags["level"]](view, rng)
            if action is None:
                return
            self.game = self.game.play(player, action)
            if self.file:
                self.file.keep(self.game)

    def _name_a_stand_in(self, view: View) -> None:
        if self.expects_the_master and any(each.basis is Basis.ROUGH for each in evaluate(view)):
            say(self.voice("command.stand_in"))
            self.expects_the_master = False

    def leave(self) -> None:
        if self.game.is_over:
            return
        if self.file is None:
            self._offer_to_save()
        print(self.voice("command.goodbye"))

    def _offer_to_save(self) -> None:
        while path := self.terminal.ask_where_to_save(_free_name()):
            try:
                if os.path.lexists(path):
                    raise FileError("write", path, "it exists")
                file = SaveFile(path)
                file.tags = self.tags
                file.claim(self.game, overwrite=False)
            except FileError as error:
                say(f"nostra: {error}")
            else:
                command = f"nostra play --resume {shlex.quote(str(path))}"
                print(self.voice("command.saved", command=as_text(command)))
                return


def _sit_down(flags: Namespace) -> tuple[Game, SaveFile | None, dict[str, str]]:
    """Start or load the game, and save it if the flags name a file. Return the game, the save file
    (or None) and the tags. The tags are metadata that is saved with the game, such as the bot's
    level."""
    resumed = SaveFile(flags.resume) if flags.resume else None
    if resumed:
        game, tags = resumed.load(), resumed.tags
    elif flags.position:
        game = Game.new(seed=flags.seed, start=flags.position)
        tags = {"seat": flags.position.to_act.name, "level": "medium"}
    else:
        # Without a round limit, a bot that does best to be wrong could stall for ever.
        rules = Rules.parse(f"max_rounds={UNATTENDED.max_rounds}", *flags.rule)
        game = Game.new(seed=flags.seed, rules=rules)
        tags = {"level": "medium"}
    if not game.is_over:
        tags["level"] = flags.level or _level_in(tags)
    file = SaveFile(flags.save) if flags.save else resumed
    if file and resumed and file.target == resumed.target:
        # We keep the object that read the file, since it can detect later changes by other
        # programs.
        file = resumed
    if file:
        file.tags = tags
        file.claim(game, overwrite=flags.overwrite)
    return game, file, tags


def _level_in(tags: dict[str, str]) -> str:
    if "level" not in tags:
        raise SystemExit(
            "nostra: the saved game names no bot, so it may be a game between two people; "
            "pass --level to give a bot the other seat"
        )
    if (level := tags["level"]) not in LEVELS:
        raise SystemExit(
            f"nostra: the game's level, {level[:40]!r}, is not the level of any bot; pass --level"
        )
    return level


def _start_of_round(game: Game) -> int:
    events = enumerate(game.events(None))
    return max((index for index, event in events if isinstance(event, RoundStarted)), default=0)


def _free_name() -> Path:
    names = (Path(f"nostra-{number}.json") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
