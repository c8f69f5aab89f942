"""A bot that is a program: ``python entrant.py HABIT [FILE]``. It notes each call in the file."""

import json
import os
import subprocess
import sys
import time

habit = sys.argv[1]


def note(call):
    if len(sys.argv) > 2:
        with open(sys.argv[2], "a") as file:  # noqa: PTH123
            print(json.dumps({"pid": os.getpid(), **call}), file=file)


def answer(id, action):
    print(json.dumps({"jsonrpc": "2.0", "id": id, "result": {"action": action}}), flush=True)


def stall(view):
    """Be wrong, in a game of one brother."""
    return "N1:older" if view["hand"] == ["N1"] else "K1:younger"


for line in sys.stdin:
    call = json.loads(line)
    id, view = call["id"], call["params"]["view"]
    legal = view["legal_actions"]
    action = legal[int(call["params"]["seed"]) % len(legal)]
    if habit.startswith("has_a_child"):
        call["child"] = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(900)"]).pid
    if habit == "names_its_parent":
        call["parent"] = os.getppid()
    note(call)
    match habit:
        case "crashes":
            sys.exit("Out of \x1b[2Jideas")
        case "hangs" | "has_a_child_and_hangs":
            time.sleep(900)
        case "floods":
            while True:
                print("x" * 999, end="")
        case "floods_with_lines":
            while True:
                answer(id, action)
        case "floods_its_errors":
            print("noise\n" * 200_000, file=sys.stderr)
        case "stops_reading":
            for later in range(id, 10_000):
                answer(later, stall(view))
            time.sleep(900)
        case "chats":
            print("Thinking \x1b[2J...")
        case "answers_with_an_error":
            print(json.dumps({"jsonrpc": "2.0", "id": id, "error": {"message": "No idea"}}))
        case "talks_nonsense":
            action = "castle"
        case "resigns_for_its_opponent":
            action = f"forfeit:{'BA'[view['viewer']]}"
        case "cheats":
            action = "swap"
        case "writes_as_windows_does":
            sys.stdout.reconfigure(encoding="utf-8-sig", newline="\r\n")
    answer(id, action)
