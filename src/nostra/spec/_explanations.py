"""This module explains why a claim is undecided, and what the user can try next."""

from textwrap import fill

from .._prover.counterexample import explain
from ._claims import Statement
from ._induction import Gap

_WIDTH = 80

_NO_ANSWER = """
Z3 could not finish the proof of {name} ({reason}), and no game was found that breaks the claim.

Allow more `seconds`, or pass `rules` to ask about only one set of house rules. It can also help to
split the claim into simpler ones, and to avoid multiplying two numbers that both depend on the
state.
"""
_CLAIM_FAILS = """
the claim was not proved, but no game was found that breaks it.

The proof looks at one move at a time, and does not know all about the moves before. Z3 found the
example below, which breaks the claim. Perhaps no real game can get there.

If the example is impossible, work out why. Write that reason as another claim about one state, and
pass it in the list `given`. It is then proved too, and rules out the example. If the example looks
possible, your claim may be false in rare games, and more `seconds` may find one.
"""
_HELPER_FAILS = """
{name} was not proved, and the claims in `given` are never just assumed. No game was found that
breaks the main claim.

Check {name} on its own. If it is refuted, correct it or leave it out. Otherwise it needs another
claim in `given`, which rules out the example below.
"""


def explanation(gap: Gap, claim: Statement) -> str:
    name, failure = gap.statement.name, gap.failure
    if failure.outcome == "UNKNOWN":
        reason = "time ran out" if failure.reason in ("timeout", "canceled") else failure.reason
        return _paragraphs(_NO_ANSWER.format(name=name, reason=reason))
    advice = _CLAIM_FAILS if gap.statement is claim else _HELPER_FAILS.format(name=name)
    example = explain(gap.obligation, failure.model)
    lines = (fill(line, _WIDTH, subsequent_indent="      ") for line in example)
    return "\n".join([_paragraphs(advice), "", *lines])


def _paragraphs(text: str) -> str:
    return "\n\n".join(fill(paragraph, _WIDTH) for paragraph in text.strip().split("\n\n"))
