"""``nostra replay`` and ``nostra review`` read a file that has one game on each line."""

import json
import re

import pytest

from nostra import Game, Rules
from nostra.bots import play_game, random_bot
from nostra.json import save_game

from ..support import POSIX, command

GAMES = [play_game([random_bot] * 2, seed=seed, rules=Rules(brothers=2)) for seed in range(3)]
LINES = [save_game(game, tags={"A": f"Zoë {number}"}) for number, game in enumerate(GAMES, start=1)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.mark.parametrize("words", ["replay", "review"])
def test_a_chosen_game_is_shown_as_if_it_were_alone(words, file, tmp_path):
    file.write_text("\n".join(LINES) + "\n")
    (tmp_path / "alone").write_text(LINES[1])
    shown = command(f"{words} --game 2", file).stdout
    assert "Zoë 2" in shown
    assert shown == command(words, tmp_path / "alone").stdout


@pytest.mark.parametrize("words", ["replay", "review", "replay --game 4"])
def test_without_a_fitting_number_it_says_how_many_games_there_are(words, file):
    file.write_text("\n".join(LINES))
    run = command(words, file)
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.endswith("it holds 3 games; choose one with --game, from 1 to 3\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_may_have_any_unicode_encoding_crlf_and_empty_lines(encoding, file):
    lines = [json.dumps(json.loads(line), ensure_ascii=False) for line in LINES]
    file.write_bytes(("\r\n" + " \r\n\r\n".join(lines)).encode(encoding))
    assert command("replay --game 3", file).stdout.startswith("A: Zoë 3\n")


def test_one_game_may_still_be_spread_over_many_lines(file):
    first, rest = LINES[0].split('"rules": ')
    for text in json.dumps(json.loads(LINES[0]), indent=0), f'{first}"rules":\n{rest}':
        file.write_text(text)
        assert command("replay", file).stdout == command("replay --game 1", file).stdout != ""
    assert "it has no game 2" in command("replay --game 2", file).stderr


def test_files_with_byte_order_marks_may_be_joined(file):
    file.write_bytes(b"".join(f"{line}\n".encode("utf-8-sig") for line in LINES))
    assert command("replay --game 3", file).stdout.startswith("A: Zoë 3\n")


@pytest.mark.parametrize("heading", ["# My games", "```json", "["])
def test_a_line_that_is_no_game_is_named_and_not_counted(heading, file):
    file.write_text("\n".join([heading, *LINES]))
    assert "line 1 is not a saved game" in command("replay --game 2", file).stderr


def test_a_damaged_game_is_named_and_spoils_no_other(file):
    file.write_text("\n".join([LINES[0][:99], LINES[1], LINES[2][:99]]))
    assert command("replay --game 2", file).returncode == 0
    assert re.search("cannot read game 3 of .*cut off", command("replay --game 3", file).stderr)


def test_the_size_limit_holds_for_each_line(file):
    longest = save_game(Game.new(seed=7)).ljust(4 * 2**20)
    file.write_text("\n".join([longest, longest, LINES[2], f"{longest} ", LINES[0]]))
    assert [command(f"replay --game {n}", file).returncode for n in (2, 3)] == [0, 0]
    assert "line 4 is longer than 4194304 bytes" in command("replay --game 5", file).stderr


@POSIX
def test_the_games_may_come_through_a_pipe():
    run = command("replay --game 3 /dev/stdin", typed="\n".join(LINES))
    assert run.stdout.startswith("A: Zoë 3\n")


def test_a_file_that_is_no_text_gives_one_line(file):
    file.write_bytes(b'{"tags": "\xe9"}')
    assert command("replay", file).stderr.endswith("not utf-8 text (invalid continuation byte)\n")
