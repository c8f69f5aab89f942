"""`write_game`: the file holds the old game or the new one, and we can read what we write."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from nostra import Game, InvalidValueError, Rules
from nostra.json import load_game, load_tags, save_game, write_game

from ..support import POSIX, python, stalled

OLD, NEW = Game.new(seed=1), Game.new(seed=2)


@pytest.fixture
def file(tmp_path):
    write_game(OLD, path := tmp_path / "game.json")
    return path


def assert_holds_alone(file, game):
    assert load_game(file.read_bytes()) == game
    assert list(file.parent.iterdir()) == [file]


def test_a_game_replaces_the_last_with_its_tags(file):
    write_game(NEW, str(file), tags={"A": "Jörg"})
    assert_holds_alone(file, NEW)
    assert load_tags(file.read_bytes()) == {"A": "Jörg"}


@POSIX
def test_a_new_file_is_its_owners_alone_whatever_the_umask(tmp_path):
    script = "import os, nostra.json as j; os.umask(0); j.write_game(j.Game.new(), 'game')"
    python("-c", script, cwd=tmp_path)
    assert (tmp_path / "game").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("step", ["open", "fsync", "replace"])
@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_fails_leaves_the_old_game(file, step, fault, monkeypatch):
    def fail(*_):
        raise fault

    with monkeypatch.context() as patched:
        patched.setattr(os, step, fail)
        with pytest.raises(type(fault)):
            write_game(NEW, file)
    assert_holds_alone(file, OLD)


def test_a_protected_folder_is_refused_at_the_first_try(tmp_path, monkeypatch):
    tries = []

    def protected(name, *_):  # As on Windows, where os.access still calls the folder writable.
        tries.append(name)
        assert len(tries) == 1
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "open", protected)
    with pytest.raises(PermissionError, match=re.escape("game.json")):
        write_game(NEW, tmp_path / "game.json")


@POSIX
def test_a_loop_of_links_is_refused(tmp_path):
    (loop := tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OSError, match="levels of symbolic links"):
        write_game(NEW, loop)
    assert loop.is_symlink()


@POSIX
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match="not a regular file"):
        write_game(NEW, pipe)
    assert pipe.is_fifo()


def test_many_writers_at_once_all_succeed_and_leave_one_whole_game(file):
    def write_and_read(_):
        write_game(NEW, file)
        return load_game(file.read_bytes())

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(write_and_read, range(200))) == {NEW}
    assert_holds_alone(file, NEW)


def test_a_game_is_saved_up_to_the_very_size_that_loads():
    size = len(save_game(NEW))
    assert load_game(save_game(NEW, max_bytes=size), max_bytes=size) == NEW
    with pytest.raises(InvalidValueError, match="too long to load"):
        save_game(NEW, max_bytes=size - 1)


@pytest.mark.slow
def test_a_game_that_would_not_load_leaves_the_file_as_it_was(file):
    too_long = Game.replay(stalled(90_000), rules=Rules(brothers=1))
    with pytest.raises(InvalidValueError, match="too long to load"):
        save_game(too_long)
    with pytest.raises(InvalidValueError, match="too long to load"):
        write_game(too_long, file)
    assert_holds_alone(file, OLD)
