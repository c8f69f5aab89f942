"""This module defines and parses the command's flags."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from attrs import fields_dict

from nostra import (
    Game,
    InvalidValueError,
    NostraError,
    ParseError,
    Player,
    Rules,
    State,
    __version__,
    parse_state,
)
from nostra._system.children import MAX_SECONDS
from nostra._words.language import MAX_BYTES, SHIPPED
from nostra.bots import LEVELS
from nostra.text import Language, language_source, read_language


class FlagError(Exception):
    """The flags were parsed, but their values do not fit together."""


def parse_arguments(arguments: Sequence[str] | None) -> Namespace:
    parser = build_parser()
    flags = parser.parse_args(arguments)
    if flags.command == "play" and flags.resume and (flags.seed is not None or flags.rule):
        parser.error("a resumed game has its own seed and rules: leave out --seed and --rule")
    if flags.command == "play" and flags.position and (flags.resume or flags.rule):
        parser.error("a position has its own cards and rules: leave out --resume and --rule")
    return flags


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="nostra", description="Nostra, a bluffing card game for two.")
    parser.add_argument("--version", action="version", version=f"nostra {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        added.add_argument(
            "--language",
            type=_language,
            default="en",
            help="the language: en, de, a tag such as de-AT, or a language file (default: en)",
        )
        return added

    demo = command("demo", "watch two bots play a game")
    play = command("play", "play against a bot")
    for starter in demo, play:
        starter.add_argument(
            "--seed", type=_seed, help="a number that fixes all draws and rolls (default: random)"
        )
        _add_rules(starter)
        starter.add_argument("--save", type=Path, metavar="FILE", help="save the game in this file")
        starter.add_argument(
            "--overwrite", action="store_true", help="let --save replace an existing file"
        )
    play.add_argument(
        "--level",
        choices=LEVELS,
        help="the bot to play against (default: medium, or the bot of a resumed game)",
    )
    play.add_argument(
        "--position",
        type=_position,
        metavar="LINE",
        help="start from this position line, as the player whose turn it is",
    )
    play.add_argument(
        "--resume",
        type=Path,
        metavar="FILE",
        help="continue a saved game, and save it to the same file unless --save names another",
    )
    replay = command("replay", "narrate a saved game")
    _add_saved_game(replay)
    replay.add_argument(
        "--as",
        dest="viewer",
        type=str.upper,
        choices=Player.__members__,
        help="show the game as this player saw it (default: as a spectator did)",
    )
    replay.add_argument("--open", action="store_true", help="show every card face up")
    review = command("review", "list the worst moves of a saved game")
    _add_saved_game(review)
    review.add_argument(
        "--open",
        action="store_true",
        help="review a game that is not over, which reveals both hands",
    )
    review.add_argument(
        "--html", type=Path, metavar="FILE", help="also write the report as a web page with a chart"
    )
    review.add_argument(
        "--overwrite", action="store_true", help="let --html replace an existing file"
    )
    _add_match(
        commands.add_parser(
            "match",
            help="let two bots play many games, and report the score",
            description="Let two bots play many games, and report the score.",
        )
    )
    _add_judge(command("judge", "judge one round that was played with real cards"))
    _add_print(command("print", "write a web page from which you can print the cards"))
    commands.add_parser("engine", help="serve the library as JSON-RPC on standard input and output")
    commands.add_parser(
        "schema", help="print a JSON Schema of all values and all the engine's methods"
    )
    conform = commands.add_parser(
        "conform",
        help="check another implementation of the rules against this package",
        description="Check another implementation of the rules against this package.",
        usage="%(prog)s [-h] [--timeout SECONDS] -- COMMAND ...",
    )
    conform.add_argument(
        "program",
        nargs="+",
        metavar="COMMAND",
        help="the command that starts your program, which must speak the engine's protocol",
    )
    conform.add_argument(
        "--timeout",
        type=_seconds,
        default=10,
        metavar="SECONDS",
        help="how long your program may take for one answer (default: 10)",
    )
    _add_prove(
        commands.add_parser(
            "prove",
            help="prove the theorems of the formal specification",
            description="Prove the theorems of the formal specification.",
        )
    )
    return parser


def _add_rules(command: ArgumentParser) -> None:
    command.add_argument(
        "--rule",
        type=_rule,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set a house rule; repeat the flag to set several. "
        f"The names are: {', '.join(fields_dict(Rules))}",
    )


def _add_saved_game(command: ArgumentParser) -> None:
    command.add_argument(
        "file", type=Path, metavar="FILE", help="a saved game, or a file with one game on each line"
    )
    command.add_argument(
        "--game", type=_count, metavar="N", help="the number of the game in the file, from 1"
    )


def _add_match(command: ArgumentParser) -> None:
    command.add_argument(
        "bots",
        nargs=2,
        metavar="BOT",
        help=f'a level ({", ".join(LEVELS)}), or a command in quotes, such as "node bot.mjs"',
    )
    command.add_argument(
        "--deals",
        type=_count,
        default=100,
        metavar="N",
        help="the number of deals, each of which is played from both seats (default: 100)",
    )
    command.add_argument(
        "--seed",
        type=_seed,
        help="a number that fixes all the deals; leave it out in a competition (default: random)",
    )
    _add_rules(command)
    command.add_argument(
        "--seconds",
        type=_seconds,
        default=10,
        help="how long a program may take for one move (default: 10)",
    )
    command.add_argument(
        "--jobs",
        type=_count,
        default=1,
        metavar="N",
        help="the number of deals to play at the same time (default: 1)",
    )
    command.add_argument(
        "--save", type=Path, metavar="FILE", help="save the games in this file, one on each line"
    )
    command.add_argument(
        "--overwrite", action="store_true", help="let --save replace an existing file"
    )


def _add_judge(command: ArgumentParser) -> None:
    command.add_argument(
        "plays",
        nargs="+",
        metavar="PLAY",
        help='a brother and a claim, such as "N7 older": first for A, and then for B',
    )
    for player in Player:
        flag = f"--special-{player.name.lower()}"
        command.add_argument(
            flag,
            default="none",
            metavar="SPECIAL",
            help=f"the special that {player} played: plus, minus or swap",
        )
    command.add_argument(
        "--counts",
        type=str.upper,
        choices=Player.__members__,
        help="the player who won the roll-off, if both played a special",
    )
    command.add_argument(
        "--roll", type=int, metavar="NUMBER", help="the number that was rolled for a plus or minus"
    )
    _add_rules(command)


def _add_print(command: ArgumentParser) -> None:
    command.add_argument(
        "file", type=Path, metavar="FILE", help="the file to write, such as deck.html"
    )
    command.add_argument(
        "--paper",
        type=str.lower,
        choices=("a4", "letter"),
        default="a4",
        help="the size of the paper (default: a4)",
    )
    backs = command.add_mutually_exclusive_group()
    backs.add_argument(
        "--back-offset",
        type=float,
        nargs=2,
        default=(0, 0),
        metavar=("RIGHT", "DOWN"),
        help="move the backs by up to 7 millimetres; negative numbers move them left and up",
    )
    backs.add_argument(
        "--fronts-only", action="store_true", help="leave out the backs, for cards in sleeves"
    )
    _add_rules(command)
    command.add_argument("--overwrite", action="store_true", help="replace an existing file")


def _add_prove(command: ArgumentParser) -> None:
    command.add_argument(
        "theorems",
        nargs="*",
        metavar="THEOREM",
        help="T1 to T11, Lemmas, Enabled or Stall (default: all of them)",
    )
    command.add_argument(
        "--smtlib",
        type=Path,
        metavar="FOLDER",
        help="prove nothing, but write each obligation to an SMT-LIB 2 file for another solver",
    )
    command.add_argument(
        "--overwrite", action="store_true", help="let --smtlib replace existing files"
    )


def _language(text: str) -> Language | str:
    """Read the flag `--language`. We try a built-in code first, then a file, and then a tag such as
    de-AT."""
    try:
        if text not in SHIPPED and (path := Path(text)).exists() and not path.is_dir():
            with path.open("rb") as file:
                return read_language(file.read(MAX_BYTES + 1))
        language_source(text)
        return text
    except InvalidValueError:
        why = f"invalid choice: {text[:80]!r} is not en, de or the name of a file"
        raise ArgumentTypeError(why) from None
    except (OSError, ParseError) as error:
        raise ArgumentTypeError(f"cannot read {text[:80]!r}: {error}") from None


def _position(text: str) -> State:
    try:
        state = parse_state(text)
        return Game.new(start=state).state
    except NostraError as error:
        raise ArgumentTypeError(str(error)) from None


def _seed(text: str) -> int:
    try:
        return Game.new(seed=int(text)).seed
    except ValueError:
        raise ArgumentTypeError("expected a whole number from 0 to 2**256 - 1") from None


def _count(text: str) -> int:
    with suppress(ValueError):
        if int(text) >= 1:
            return int(text)
    raise ArgumentTypeError("expected a whole number of 1 or more")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MAX_SECONDS:
            return float(text)
    raise ArgumentTypeError(f"expected a number above 0, and up to {MAX_SECONDS}")


def _rule(text: str) -> str:
    try:
        Rules.parse(text)
    except ParseError as error:
        raise ArgumentTypeError(str(error)) from None
    return text
