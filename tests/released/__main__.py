"""``python -m tests.released`` pins what is new in the public API. It never removes a fact."""

from . import PINNED, current_facts, pinned_facts

PINNED.write_text("\n".join(sorted(pinned_facts() | current_facts())) + "\n", "utf-8")
