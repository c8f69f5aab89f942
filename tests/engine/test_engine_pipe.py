"""``nostra engine`` serves the engine on standard input and output."""

import json
import os
import subprocess
import sys

import jsonrpcclient

import nostra
from nostra import Game

from .test_engine import message


def started(**options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    return subprocess.Popen([sys.executable, "-m", "nostra", "engine"], env=env, **pipes | options)


def test_a_stock_client_plays_a_game_through_the_pipe():
    with started() as engine:

        def call(method, **params):
            engine.stdin.write(jsonrpcclient.request_json(method, params).encode() + b"\n")
            engine.stdin.flush()
            return jsonrpcclient.parse_json(engine.stdout.readline())

        standing, game = call("new", seed=7).result, Game.new(seed=7)
        while (player := standing["to_act"]) is not None:
            chosen = call("bot", game=1, viewer=player, level="master", seed=game.step)
            action = chosen.result["action"]
            standing = call("play", game=1, player=player, action=action).result
            game = game.play(player, nostra.parse_move(action))
        assert game.is_over
        assert call("forfeit", game=1, player=0).data == {"reason": "game_over"}
        assert engine.communicate() == (b"", b"")
        assert engine.returncode == 0


def test_the_pipe_takes_utf_8_in_any_locale_and_goes_on_after_a_long_line():
    line = json.dumps(json.loads(message("parse_action", text="K7 älter")), ensure_ascii=False)
    with started() as engine:
        typed = f"\ufeff{line}\r\n{'x' * 11_000_000}\n{line}".encode()
        first, long, last = map(json.loads, engine.communicate(typed)[0].splitlines())
    assert first["result"] == {"action": "K7:older"}
    assert long["error"]["code"] == -32600
    assert last == first


def test_a_closed_pipe_ends_it_quietly():
    with started() as engine:
        engine.stdout.close()
        engine.stdin.write(f"{message('version')}\n".encode())
        engine.stdin.flush()
        assert engine.stderr.read() == b""
        assert engine.wait() == 0
