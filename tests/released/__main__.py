"""``python -m tests.released`` pins what is new: public names, and a game for each house rule.

It never removes a fact, and changes no pinned game.
"""

import json

import attrs

from nostra import Rules
from nostra.bots import play_game, random_bot
from nostra.json import load_game, save_game

from . import PINNED, SAVED, current_facts, pinned_facts, summary_of

PINNED.write_text("\n".join(sorted(pinned_facts() | current_facts())) + "\n", "utf-8")

games = [load_game(path.read_bytes()) for path in SAVED.glob("*/*")]
for rule in attrs.fields(Rules):
    if all(getattr(game.rules, rule.name) == rule.default for game in games):
        kind = type(rule.default)
        others = [not rule.default] if kind is bool else [rule.default + 1] if kind is int else kind
        value = next(value for value in others if value != rule.default)
        game = play_game((random_bot, random_bot), seed=0, rules=Rules(**{rule.name: value}))
        (SAVED / (name := f"v1/{rule.name}.json")).write_text(save_game(game) + "\n", "utf-8")
        listed = (SAVED / "expected.json").read_text("utf-8").rstrip().removesuffix("}").rstrip()
        added = f'{listed},\n  "{name}": {json.dumps(summary_of(game))}\n}}\n'
        (SAVED / "expected.json").write_text(added, "utf-8")
