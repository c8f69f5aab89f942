"""`write_game`: the file holds the old game or the new one, and we can read what we write."""

import errno
import os
import re
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from nostra import Game, InvalidValueError, Rules
from nostra.json import load_game, load_tags, save_game, write_game

from ..support import POSIX, A, after, puzzle, python, stalled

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


TAGS = {"A": "Ann"}
IN_MID_ROUND = Game.new(seed=1, start=after(puzzle(), "N1:older"))


def played_on(game):
    for _ in range(4):
        game = game.play(game.to_act, game.view(game.to_act).legal_actions[0])
    return game


@pytest.mark.parametrize("first", [OLD, IN_MID_ROUND], ids=["deal", "start"])
def test_tags_stay_over_more_moves_an_undo_and_a_forfeit(file, first):
    write_game(first, file, tags=TAGS)
    later = played_on(first)
    for game in later, later.undo(1), later.undo(0), first.forfeit(A), first:
        write_game(game, file)
        assert load_tags(file.read_bytes()) == TAGS
        assert_holds_alone(file, game)


@pytest.mark.parametrize("tags", [{}, {"B": "Bo"}])
def test_tags_that_are_given_replace_those_of_the_file(file, tags):
    write_game(OLD, file, tags=TAGS)
    write_game(OLD, file, tags=tags)
    assert load_tags(file.read_bytes()) == tags


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (OLD, NEW),
        (OLD, Game.new(seed=1, rules=Rules(clamp_ages=True))),
        (IN_MID_ROUND, Game.new(seed=1, start=puzzle())),
    ],
    ids=["deal", "rules", "start"],
)
def test_another_game_gets_none_of_the_files_tags(file, old, new):
    write_game(old, file, tags=TAGS)
    write_game(new, file)
    assert load_tags(file.read_bytes()) == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tags_stay_in_a_file_that_an_editor_has_saved(file, encoding):
    file.write_text(save_game(OLD, tags=TAGS), encoding, newline="\r\n")
    write_game(played_on(OLD), file)
    assert load_tags(file.read_bytes()) == TAGS


@pytest.mark.parametrize("content", [b"", b"\xff\x00notes", save_game(OLD).encode()[:-9]])
def test_a_file_that_holds_no_game_is_replaced(file, content):
    file.write_bytes(content)
    write_game(NEW, file)
    assert_holds_alone(file, NEW)


@POSIX
def test_a_save_over_a_file_that_everybody_can_read_is_its_owners_alone(file):
    file.chmod(0o644)
    write_game(NEW, file)
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_game_is_saved_again_where_chmod_is_refused(file, without_chmod):
    write_game(NEW, file)
    assert_holds_alone(file, NEW)


@POSIX
def test_the_file_is_synced_and_then_its_folder(file, synced):
    write_game(NEW, file)
    assert synced == [file.stat().st_ino, file.parent.stat().st_ino]


def fail_to_sync_a_folder(monkeypatch, number):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fsync)


def test_a_game_is_saved_where_a_folder_cannot_be_synced(file, monkeypatch):
    fail_to_sync_a_folder(monkeypatch, errno.EINVAL)
    write_game(NEW, file)
    assert_holds_alone(file, NEW)


@POSIX
def test_a_disk_that_fails_while_the_folder_is_synced_is_an_error(file, monkeypatch):
    fail_to_sync_a_folder(monkeypatch, errno.EIO)
    with pytest.raises(OSError, match=re.escape("game.json")):
        write_game(NEW, file)


def test_a_rename_that_finds_no_path_is_an_error_at_the_first_try(file, monkeypatch):
    tries = []

    def too_long(spare, _):
        tries.append(spare)
        assert len(tries) == 1
        raise FileNotFoundError(errno.ENOENT, "The system cannot find the path specified")

    monkeypatch.setattr(os, "replace", too_long)
    with pytest.raises(FileNotFoundError, match=re.escape("game.json")):
        write_game(NEW, file)
    assert_holds_alone(file, OLD)


@POSIX
def test_a_program_that_deletes_every_spare_file_is_an_error(file, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: next(file.parent.glob(".*.tmp")).unlink())
    with pytest.raises(OSError, match=r"keeps deleting the temporary file.*game\.json"):
        write_game(NEW, file)
    assert_holds_alone(file, OLD)


@POSIX
def test_a_new_file_is_its_owners_alone_whatever_the_umask(tmp_path):
    script = "import os, nostra.json as j; os.umask(0); j.write_game(j.Game.new(), 'game')"
    python("-c", script, cwd=tmp_path)
    assert (tmp_path / "game").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("step", ["open", "fsync", "replace"])
@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_fails_leaves_the_old_game(file, step, fault, monkeypatch):
    def fail(*_, **__):
        raise fault

    with monkeypatch.context() as patched:
        patched.setattr(os, step, fail)
        with pytest.raises(type(fault)):
            write_game(NEW, file)
    assert_holds_alone(file, OLD)


def test_a_protected_folder_is_refused_at_the_first_try(tmp_path, monkeypatch):
    tries = []

    def protected(
        name, *_, **__
    ):  # As on Windows, where os.access still calls the folder writable.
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
