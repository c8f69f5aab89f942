"""Saving, resuming and replaying from the command line."""

import io
import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from nostra import Game, Rules
from nostra._cli import main
from nostra._cli._files import FileError, SaveFile
from nostra.json import load_game, load_tags, save_game

from ..support import ALWAYS_FIRST, POSIX, command, python, started, tokens, wait_for_prompt


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my game.json"


def answer(process):
    process.stdin.write(b"1\n")
    process.stdin.flush()


def test_a_killed_game_resumes_and_ends_as_it_would_have(file, tmp_path):
    with started("play --seed 7 --save", file) as process:
        for _ in range(3):
            wait_for_prompt(process)
            answer(process)
        wait_for_prompt(process)
        process.kill()
    stopped = load_game(file.read_bytes())
    resumed = command("play --resume", file, typed=ALWAYS_FIRST).stdout
    assert resumed.splitlines()[2].startswith(f"Round {stopped.state.round}: ")
    command("play --seed 7 --save", tmp_path / "whole", typed=ALWAYS_FIRST)
    assert load_game(file.read_bytes()).is_over
    assert file.read_bytes() == (tmp_path / "whole").read_bytes()
    assert len(list(tmp_path.iterdir())) == 2


def test_replay_tells_what_demo_told_or_what_a_player_saw(file):
    told = command("demo --seed 7 --save", file).stdout
    assert command("replay", file).stdout == told.partition("\n")[2]
    seen = command("replay --as b --language de", file).stdout
    assert "A zieht einen Bruder" in seen
    assert "B zieht einen Bruder" not in seen


def test_replay_of_an_unfinished_game_shows_the_table_and_no_secret(file):
    game = Game.new(seed=7)
    file.write_text(save_game(game))
    assert "? ? ?" in command("replay", file).stdout.splitlines()[-2]
    assert tokens(game.view(0).hand) in command("replay --as A", file).stdout.splitlines()[-2]


def test_resume_can_save_elsewhere_and_takes_no_new_rules(file, tmp_path):
    file.write_text(before := save_game(Game.new(seed=7), tags={"level": "easy"}))
    command("play --resume", file, "--save", tmp_path / "copy", typed="1\n")
    assert file.read_text() == before
    assert load_game((tmp_path / "copy").read_bytes()).step > 0
    assert "leave out --seed" in command("play --seed 0 --resume", file).stderr


@pytest.mark.parametrize("words", ["play", "demo"])
def test_another_file_is_overwritten_only_when_asked(words, file):
    file.write_text("mine")
    run = command(f"{words} --save", file)
    assert run.returncode == 1
    assert run.stdout == ""
    assert file.read_text() == "mine"
    assert run.stderr == f"nostra: cannot write {file}: it exists; add --overwrite to replace it\n"
    assert command(f"{words} --seed 7 --overwrite --save", file).returncode == 0
    assert load_game(file.read_bytes()).seed == 7


@pytest.mark.parametrize(
    ("words", "name", "cause"),
    [
        ("replay", "missing", "No such file"),
        ("replay", "line\nbreak", "No such file"),
        ("replay", ".", "cannot read"),
        ("play --resume", "cut", "cut off"),
        ("play --save", "no/folder", "No such file"),
        ("demo --overwrite --save", ".", "not a regular file"),
    ],
)
def test_a_bad_file_gives_one_line(words, name, cause, tmp_path):
    (tmp_path / "cut").write_text('{"format": "nos')
    run = command(words, tmp_path / name)
    assert run.returncode == 1
    assert run.stdout == ""
    assert run.stderr.count("\n") == 1
    assert cause in run.stderr
    assert (tmp_path / "cut").read_text() == '{"format": "nos'


def test_a_game_whose_folder_vanishes_is_rescued(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    spare = os.environ | {"TMPDIR": str(tmp_path)}
    with started("play --seed 7 --save", folder / "game", env=spare) as process:
        wait_for_prompt(process)
        before = load_game((folder / "game").read_bytes())
        shutil.rmtree(folder)
        _, complaint = process.communicate(b"1\n")
    (rescued,) = tmp_path.iterdir()
    assert process.returncode == 1
    assert complaint.decode().endswith(f"the game is in {rescued} instead\n")
    assert load_game(rescued.read_bytes()).step == before.step + 1


def test_a_full_disk_keeps_the_old_file_and_prints_the_game(file, monkeypatch, capsys):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (saved := SaveFile(file)).claim(Game.new(seed=1), overwrite=False)
    old = file.read_text()
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(tempfile, "tempdir", str(file.parent))
    with pytest.raises(FileError, match="No space left on device; copy the JSON above"):
        saved.keep(Game.new(seed=7))
    assert load_game(capsys.readouterr().out) == Game.new(seed=7)
    assert list(file.parent.iterdir()) == [file]
    assert file.read_text() == old


@POSIX
def test_a_save_is_private_whatever_it_replaces_and_a_link_stays_a_link(file, tmp_path):
    SaveFile(file).claim(Game.new(seed=7), overwrite=False)
    assert file.stat().st_mode & 0o777 == 0o600
    file.chmod(0o640)
    (link := Path(tmp_path, "link")).symlink_to(file)
    SaveFile(link).claim(Game.new(seed=8), overwrite=True)
    assert link.is_symlink()
    assert file.stat().st_mode & 0o777 == 0o600
    assert load_game(file.read_bytes()).seed == 8


@pytest.mark.parametrize("spelling", ["missing/../notes", "link/../notes", "./notes", "alias"])
@POSIX
def test_no_spelling_of_a_path_replaces_a_file(spelling, tmp_path):
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "link").symlink_to(tmp_path / "gone")
    (tmp_path / "alias").symlink_to(tmp_path / "missing/../notes")
    run = command("demo --save", spelling, cwd=tmp_path)
    assert run.returncode == 1
    assert (tmp_path / "notes").read_text() == "mine"
    assert "add --overwrite" in run.stderr


def test_two_commands_on_one_file_keep_both_games(file):
    with started("play --seed 7 --save", file) as first:
        wait_for_prompt(first)
        command("play --resume", file, typed="2\n1\n1\n")
        longer = file.read_bytes()
        _, complaint = first.communicate(b"1\n")
    (rescued,) = set(file.parent.iterdir()) - {file}
    assert first.returncode == 1
    assert file.read_bytes() == longer
    assert f"another program has changed it; the game is in {rescued}" in complaint.decode()
    assert load_game(rescued.read_bytes()).step == 1


def test_a_replacement_that_fails_for_a_moment_is_tried_again(file, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def held_by_a_scanner(spare, target):
        if refusals:
            raise refusals.pop()
        replace(spare, target)

    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    SaveFile(file).claim(Game.new(seed=7), overwrite=False)
    assert load_game(file.read_bytes()).seed == 7
    assert list(file.parent.iterdir()) == [file]


def test_a_kill_during_a_save_leaves_one_spare_file_until_the_next(file):
    killed = "import os, sys, nostra._cli as c; os.fsync = os._exit; c.main(sys.argv[1:])"
    for _ in range(2):
        python("-c", killed, "demo", "--save", file)
        assert [path.suffix for path in file.parent.iterdir()] == [".tmp"]
    command("demo --save", file)
    assert list(file.parent.iterdir()) == [file]


def test_a_resumed_game_keeps_its_level_and_tags(file, tmp_path):
    command("play --seed 7 --level easy --save", tmp_path / "whole", typed="1\n" * 9)
    game = Game.new(seed=7, rules=Rules(max_rounds=200))
    file.write_text(save_game(game, tags={"level": "easy", "A": "Ann\x1b[2J"}))
    command("play --resume", file, typed="1\n" * 9)
    assert load_game(file.read_bytes()) == load_game((tmp_path / "whole").read_bytes())
    assert command("replay", file).stdout.startswith("level: easy\nA: Ann\ufffd[2J\n")
    file.write_text(save_game(Game.new(seed=7), tags={"level": "wizard"}))
    assert "'wizard', is not the level of any bot" in command("play --resume", file).stderr


def test_an_open_replay_hides_nothing(file):
    file.write_text(save_game(game := Game.new(seed=7)))
    text = command("replay --open", file).stdout
    assert "?" not in text
    assert "a brother" not in text
    assert all(tokens(seat.draw_pile) in text for seat in game.state.seats)


def test_resuming_a_finished_game_needs_no_level_and_changes_nothing(file):
    command("demo --seed 3 --save", file)
    before = file.read_bytes()
    assert command("play --resume", file).returncode == 0
    assert file.read_bytes() == before


def test_a_bot_takes_a_seat_in_a_game_of_two_people_only_when_told(file):
    game = Game.new(seed=7)
    game = game.play(0, game.view(0).legal_actions[0])
    file.write_text(before := save_game(game, tags={"A": "Ann", "B": "Bo"}))
    run = command("play --resume", file)
    assert run.returncode == 1
    assert run.stdout == ""
    assert "pass --level" in run.stderr
    assert file.read_text() == before
    command("play --level easy --resume", file)
    assert load_game(file.read_bytes()).step > game.step
    assert load_tags(file.read_bytes()) == {"A": "Ann", "B": "Bo", "level": "easy"}


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        ("", "nostra-2.json"),
        ("Y", "nostra-2.json"),
        ("yes", "nostra-2.json"),
        ("My Game", "My Game"),
    ],
)
def test_a_game_that_is_left_can_be_saved_and_resumed(answer, name, tmp_path):
    (tmp_path / "nostra-1.json").write_text("mine")
    run = command("play --seed 7 --level easy", typed=f"1\nquit\n{answer}\n", cwd=tmp_path)
    assert "Save the game in nostra-2.json?" in run.stdout
    command("play --seed 7 --level easy --save whole", typed="1\n", cwd=tmp_path)
    assert (tmp_path / name).read_bytes() == (tmp_path / "whole").read_bytes()
    assert (tmp_path / "nostra-1.json").read_text() == "mine"


@pytest.mark.parametrize("typed", ["quit\nn\n", "quit\nNO\n", "quit\nquit\n", "quit\n", ""])
def test_an_offer_that_is_declined_or_unanswered_writes_nothing(typed, tmp_path):
    run = command("play", typed=typed, cwd=tmp_path)
    assert run.stdout.endswith("another file name: \nGoodbye.\n")
    assert list(tmp_path.iterdir()) == []


def test_the_offer_stands_until_a_file_can_be_written(tmp_path):
    (tmp_path / "notes").write_text("mine")
    run = command("play --seed 7", typed="quit\nnotes\nno/folder\ngame\n", cwd=tmp_path)
    assert "cannot write notes: it exists" in run.stdout
    assert "No such file" in run.stdout
    assert "nostra play --resume game" in run.stdout
    assert load_game((tmp_path / "game").read_bytes()).seed == 7


def test_a_game_that_has_a_file_needs_no_offer(file):
    assert "Save the game" not in command("play --save", file, typed="quit\n").stdout


@POSIX
def test_ctrl_c_at_a_terminal_offers_to_save(tmp_path):
    keyboard, terminal = os.openpty()
    options = {"stdin": terminal, "cwd": tmp_path}
    with started(
        "play --seed 7", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **options
    ) as process:
        wait_for_prompt(process)
        process.send_signal(signal.SIGINT)
        wait_for_prompt(process, b"file name: ")
        os.write(keyboard, b"\n")
        assert process.wait() == 130
    os.close(keyboard)
    os.close(terminal)
    assert load_game((tmp_path / "nostra-1.json").read_bytes()).seed == 7


@POSIX
@pytest.mark.parametrize(
    "words", ["demo --save", "demo --overwrite --save", "review game --overwrite --html"]
)
def test_a_loop_of_links_is_refused_with_its_cause(words, tmp_path):
    (tmp_path / "game").write_text(save_game(Game.new().forfeit(0)))
    (tmp_path / "loop").symlink_to("loop")
    run = command(words, "loop", cwd=tmp_path)
    assert run.stderr == "nostra: cannot write loop: Too many levels of symbolic links\n"
    assert (tmp_path / "loop").is_symlink()


@POSIX
def test_a_page_that_cannot_be_written_whole_leaves_the_old_one(file, tmp_path):
    import resource

    file.write_text(save_game(Game.new().forfeit(0)))
    (page := tmp_path / "page").write_text("old")
    run = command(
        "review --overwrite --html",
        page,
        file,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert run.stderr == f"nostra: cannot write {page}: File too large\n"
    assert page.read_text() == "old"
    assert set(tmp_path.iterdir()) == {file, page}


@pytest.fixture(params=["review", "print"])
def write_the_page(request, file, tmp_path):
    """Runs a command that writes a page, and gives the page's path."""
    file.write_text(save_game(Game.new().forfeit(0)))
    words = {"review": ["review", str(file), "--html"], "print": ["print"]}[request.param]

    def write():
        assert main([*words, str(tmp_path / "page"), "--overwrite"]) == 0
        return tmp_path / "page"

    return write


@POSIX
def test_a_new_page_has_the_mode_of_any_new_file(write_the_page, file):
    assert write_the_page().stat().st_mode == file.stat().st_mode


@POSIX
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_an_old_page_keeps_its_mode(write_the_page, mode):
    write_the_page().chmod(mode)
    assert write_the_page().stat().st_mode & 0o777 == mode


def test_a_page_is_replaced_where_chmod_is_refused(write_the_page, without_chmod):
    write_the_page().write_text("old")
    assert write_the_page().read_text("utf-8").startswith("<!doctype html>")


@POSIX
def test_a_page_is_synced_and_then_its_folder(write_the_page, synced):
    page = write_the_page()
    assert synced == [page.stat().st_ino, page.parent.stat().st_ino]


def test_play_stops_before_its_file_is_too_long_to_load(file, monkeypatch):
    monkeypatch.setattr("nostra.json.MAX_BYTES", 1000)
    monkeypatch.setattr("sys.stdin", io.StringIO(ALWAYS_FIRST))
    with pytest.raises(SystemExit, match=r"too long to load.*it keeps all but this move"):
        main(["play", "--seed", "7", "--save", str(file)])
    assert load_game(file.read_bytes(), max_bytes=1000).step > 0
