"""``python -m tests.released`` updates the API's snapshot and the schema of the engine's protocol.

It also pins a saved game for each new house rule. It changes no pinned game.
"""

import json

import attrs

from nostra import Rules
from nostra.bots import play_game, random_bot
from nostra.json import load_game, save_game

from . import SAVED, SNAPSHOT, snapshot, summary_of
from .protocol import PROTOCOL_FILE, protocol_text


def other_than(default):
    if isinstance(default, bool):
        return not default
    if isinstance(default, int):
        return default + 1
    return next(member for member in type(default) if member != default)


SNAPSHOT.write_text("\n".join(snapshot()) + "\n", "utf-8")
PROTOCOL_FILE.write_text(protocol_text(), "utf-8")

games = [load_game(path.read_bytes()) for path in SAVED.glob("*/*")]
for rule in attrs.fields(Rules):
    if all(getattr(game.rules, rule.name) == rule.default for game in games):
        rules = Rules(**{rule.name: other_than(rule.default)})
        game = play_game((random_bot, random_bot), seed=0, rules=rules)
        text = save_game(game)
        name = f"v{json.loads(text)['version']}/{rule.name}.json"
        (SAVED / name).write_text(text + "\n", "utf-8")
        listed = (SAVED / "expected.json").read_text("utf-8").rstrip().removesuffix("}").rstrip()
        added = f'{listed},\n  "{name}": {json.dumps(summary_of(game))}\n}}\n'
        (SAVED / "expected.json").write_text(added, "utf-8")
